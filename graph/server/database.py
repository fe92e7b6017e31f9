"""The connection to Neo4j: the server that Namesakes manages, or an existing one."""

import hashlib
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from filelock import Timeout

from ..errors import ConflictError, InputError, ServerError
from .home import USERNAME, Home, bolt_uri

if TYPE_CHECKING:
    from neo4j import Driver, ManagedTransaction, Session

Row = dict[str, Any]


class Database:
    """Connects on first use, and is safe to share between threads.

    With no arguments it is the server in `NEO4J_URI` if that is set, else the managed server of the default
    home. With only `home`, it is that home's managed server. For an existing server, `home` holds the cache.
    """

    def __init__(
        self,
        home: Path | str | None = None,
        *,
        uri: str | None = None,
        username: str | None = None,
        password: str | None = None,
        name: str | None = None,
    ) -> None:
        if home is None and uri is None and (uri := os.environ.get("NEO4J_URI") or None):
            username, password, name = (os.environ.get(f"NEO4J_{key}") for key in ("USERNAME", "PASSWORD", "DATABASE"))
        self.home = Home(home)
        self.uri = uri
        self.username = username or USERNAME
        self.password = password
        self.name = (name or None) if uri else "neo4j"
        server = hashlib.sha256(f"{uri} {self.name}".encode()).hexdigest()[:16] if uri else "managed"
        self.cache_folder = self.home.folder / "cache" / server
        self._account = self.cache_folder / "transaction"
        self._connection: tuple[object, Driver] | None = None
        self._connecting = threading.Lock()

    @property
    def managed(self) -> bool:
        return self.uri is None

    def connect(self) -> None:
        """Starts a managed server that is down, and raises if the server cannot be used."""
        self.read("RETURN 1")

    def is_empty(self) -> bool:
        """True where nothing can be stored yet. It starts no server."""
        return self.managed and self.home.state() is None

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.transaction(lambda tx: rows_of(tx, query, parameters))

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.transaction(lambda tx: rows_of(tx, query, parameters), write=True)

    def transaction[T](self, work: Callable[[ManagedTransaction], T], *, write: bool = False) -> T:
        """Runs `work` all or nothing. It may be run again after a passing failure."""

        def attempt() -> T:
            with self.session() as session:
                return session.execute_write(work) if write else session.execute_read(work)

        try:
            return attempt()
        except ServerError:
            if self.managed and self._connection and self._connection[0] != self.home.running():
                return attempt()
            raise

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Held around our own writes.

        None then lands in a store that a load is about to replace, and none is taken for another client's.
        """
        with self.home.lock("write") if self.managed else nullcontext():
            accounted = self._account.exists() and self.is_accounted_for(self.last_transaction())
            with self.home.lock("accounted") if accounted and self.managed else nullcontext():
                yield
                if accounted:
                    self.account_for(self.last_transaction())

    def is_being_accounted_for(self) -> bool:
        """Whether nothing is outstanding but a write of ours that is under way. Ask one at a time."""
        with suppress(Timeout), self.home.lock("accounted").acquire(timeout=0):
            return False
        return self.managed

    def last_transaction(self) -> str:
        """A bookmark, which changes with every write by any client."""
        with self.session() as session:
            session.execute_read(lambda tx: None)
            return " ".join(sorted(session.last_bookmarks().raw_values))

    def is_accounted_for(self, transaction: str) -> bool:
        """Whether the cache has taken note of what was written up to this transaction."""
        with suppress(OSError):
            return self._account.read_bytes() == transaction.encode()
        return False

    def account_for(self, transaction: str) -> None:
        with suppress(OSError):
            self._account.write_bytes(transaction.encode())

    @contextmanager
    def session(self, **options: Any) -> Iterator[Session]:
        """All share their bookmarks, so that in a cluster a read sees the writes before it."""
        with self._translating():
            driver = self._driver()
            bookmarks = driver.execute_query_bookmark_manager
            with driver.session(database=self.name, bookmark_manager=bookmarks, **options) as session:
                yield session

    def close(self) -> None:
        """Closes the connections. A managed server stays up."""
        with self._connecting:
            if self._connection:
                self._connection[1].close()
            self._connection = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _driver(self) -> Driver:
        with self._connecting:
            server = self.uri or self.home.running()
            if self._connection and self._connection[0] == server:
                return self._connection[1]
            if self.uri:
                driver = _connect(self.uri, self.username, self.password)
            else:
                driver = _connect(bolt_uri(self.home.start()), USERNAME, self.home.password())
            outdated, self._connection = self._connection, (self.uri or self.home.running(), driver)
        if outdated:
            outdated[1].close()
        return driver

    @contextmanager
    def _translating(self) -> Iterator[None]:
        from neo4j import exceptions

        server = f"Neo4j at {self.uri}" if self.uri else "The managed Neo4j"
        try:
            yield
        except exceptions.AuthError as error:
            source = "NEO4J_USERNAME and NEO4J_PASSWORD" if self.uri else self.home.password_file
            raise ServerError(f"{server} refused the user name or password. Check {source}.") from error
        except exceptions.ConfigurationError as error:
            raise InputError(f"NEO4J_URI cannot be used: {error}") from error
        except exceptions.ConstraintError as error:
            raise ConflictError(f"Data that Namesakes did not write is in the way: {error.message}") from error
        except exceptions.Neo4jError as error:
            raise ServerError(f"{server} failed: {error.message}") from error
        except exceptions.DriverError as error:
            advice = "Check NEO4J_URI and that it is up" if self.uri else "Run the command again to restart it"
            raise ServerError(f"{server} cannot be reached. {advice}.") from error


def rows_of(tx: ManagedTransaction, query: str, parameters: Row) -> list[Row]:
    # Not `Result.data`, which walks every item of every list.
    result = tx.run(query, parameters)
    columns = result.keys()
    return [dict(zip(columns, record, strict=True)) for record in result]


def _connect(uri: str, username: str, password: str | None) -> Driver:
    import neo4j

    if not uri.startswith(("bolt", "neo4j")):
        raise InputError("NEO4J_URI must be the server's Bolt address, such as neo4j://localhost:7687.")
    try:
        driver = neo4j.GraphDatabase.driver(
            uri,
            auth=(username, password or ""),
            connection_timeout=10,
            max_transaction_retry_time=5,
            initial_retry_delay=0.1,
            telemetry_disabled=True,
            notifications_min_severity="OFF",
        )
    except ValueError as error:
        raise InputError(f"NEO4J_URI cannot be used: {error}") from error
    try:
        driver.verify_connectivity()
    except BaseException:
        driver.close()
        raise
    return driver
