"""A home: the managed server's stores, its password, and which store is the current one.

`home.json` names the current store. A load builds a new store beside it and then rewrites that one file.
"""

import json
import secrets
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import ConflictError, ServerError, check_format
from ..support.files import default_home, replacing
from ..support.progress import log
from .store import HOST, Store

HOME_FORMAT = 1
USERNAME = "neo4j"


@dataclass(frozen=True)
class State:
    store: str
    has_network: bool
    port: int = 0
    """The last one used, which the next start prefers."""
    edits: int = 0
    """Counts users' writes, so that other processes notice them without asking Neo4j."""
    format_version: int = HOME_FORMAT


class Home:
    def __init__(self, folder: Path | str | None = None) -> None:
        self.folder = Path(folder or default_home()).expanduser().resolve()
        self.password_file = self.folder / "password"
        self._state_file = self.folder / "home.json"
        self._locks = {name: FileLock(self.folder / f"{name}.lock") for name in ("server", "write", "load")}

    def lock(self, name: str) -> FileLock:
        """The system releases these when their holder dies, so none is ever stale."""
        self.make_private_folder()
        return self._locks[name]

    def loading(self) -> AbstractContextManager[object]:
        """The load lock, which nobody waits for."""
        try:
            return self.lock("load").acquire(timeout=0)
        except Timeout as error:
            raise ConflictError(f"Another load is running in {self.folder}. Wait for it to end.") from error

    def make_private_folder(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def state(self) -> State | None:
        try:
            stored = json.loads(self._state_file.read_bytes())
            check_format("home", stored["format_version"], HOME_FORMAT)
            return State(**stored)
        except FileNotFoundError:
            return None
        except (ValueError, KeyError, TypeError) as error:
            raise ServerError(f"{self._state_file} is damaged. Restore it from a backup.") from error

    def store(self, name: str) -> Store:
        return Store(self.folder / "stores" / name)

    def password(self) -> str:
        try:
            return self.password_file.read_text("utf-8").strip()
        except FileNotFoundError as error:
            raise ServerError(f"{self.password_file} is missing. Restore it from a backup.") from error

    def new_store(self) -> Store:
        with self.lock("server"):
            if self.state() is None and not self.password_file.exists():
                with replacing(self.password_file, 0o600) as draft:
                    draft.write_text(secrets.token_hex(16) + "\n", "utf-8")
        store = self.store(secrets.token_hex(4))
        store.folder.parent.mkdir(mode=0o700, exist_ok=True)
        store.create(self.password())
        return store

    def running(self) -> tuple[int, int] | None:
        """The server's process id and port, if it is up."""
        state = self.state()
        return self.store(state.store).running() if state else None

    def start(self) -> int:
        """The server's port, after starting it if need be."""
        if running := self.running():
            return running[1]
        with self.lock("server"):
            if running := self.running():
                return running[1]
            state = self.state() or self._write(State(self.new_store().folder.name, has_network=False))
            log.info("Starting Neo4j. It stays up until `namesakes db stop`.")
            return self._write(replace(state, port=self.store(state.store).start(state.port))).port

    def stop(self) -> bool:
        """Says whether a server was up."""
        if not self.folder.exists():
            return False
        with self.lock("server"):
            state = self.state()
            return self.store(state.store).stop() if state else False

    def switch_to(self, store: Store, port: int) -> None:
        with self.lock("server"):
            self._write(State(store.folder.name, has_network=True, port=port))

    def note_edit(self) -> None:
        with self.lock("server"):
            if state := self.state():
                self._write(replace(state, edits=state.edits + 1))

    def drop_other_stores(self) -> None:
        """Removes replaced stores, and those of loads that failed. The caller holds the load lock."""
        with self.lock("server"):
            state = self.state()
            for folder in (self.folder / "stores").glob("*"):
                if state is None or folder.name != state.store:
                    Store(folder).delete()

    def _write(self, state: State) -> State:
        with replacing(self._state_file) as draft:
            draft.write_text(json.dumps(asdict(state)), "utf-8")
        return state


def bolt_uri(port: int) -> str:
    return f"bolt://{HOST}:{port}"
