"""A home: the managed server's stores, its password, and which store is the current one.

`home.json` names the current store. A load builds a new store beside it and then rewrites that one file. No store is
deleted for being unnamed there, since the file may be lost or outdated: only one that is marked as scrap.
"""

import json
import secrets
from contextlib import AbstractContextManager, suppress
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
    """False only if it is known to have none."""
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
        self._locks = {
            name: FileLock(self.folder / f"{name}.lock") for name in ("server", "write", "accounted", "load")
        }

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
        """None for a home without a store. If `home.json` is lost, damaged or outdated, the stores decide."""
        with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
            stored = json.loads(self._state_file.read_bytes())
            check_format("home", stored["format_version"], HOME_FORMAT)
            named = self.store(stored["store"])
            if named.folder.is_dir() and not named.scrap_mark.exists():
                return State(**stored)
        recorded = self._state_file.exists()
        found = [store.folder.name for store in self.stores() if store.holds_data()]
        if len(found) > 1:
            raise ServerError(
                f"{self._state_file} does not say which of the stores {' and '.join(found)} is in use. "
                f"Restore it from a backup, or move all but one out of {self.folder / 'stores'}. Nothing was changed."
            )
        if recorded and not found:
            raise ServerError(
                f"The store that {self._state_file} names is missing. Restore {self.folder / 'stores'} from a backup, "
                "or delete that file to start afresh."
            )
        return State(found[0], has_network=True) if found else None

    def activity(self) -> object:
        """Changes whenever anything is written to the managed server. It asks Neo4j nothing."""
        state = self.state()
        return state and (state, self.store(state.store).log_times())

    def stores(self) -> list[Store]:
        return [Store(folder) for folder in sorted((self.folder / "stores").glob("*/"))]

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
        store.create()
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
            if (state := self.state()) is None:
                store = self.new_store()
                store.set_password(self.password())
                state = self.switch_to(store, 0, has_network=False)
            log.info("Starting Neo4j. It stays up until `namesakes db stop`.")
            return self._write(replace(state, port=self.store(state.store).start(state.port))).port

    def stop(self) -> bool:
        """Stops every server of this home but that of a load under way. Says whether one was up."""
        if not self.folder.exists():
            return False
        with self.lock("server"):
            stores = self.stores()
            try:
                self.lock("load").acquire(timeout=0)
                self.lock("load").release()
            except Timeout:
                stores = [store for store in stores if not store.scrap_mark.exists()]
            stopped = [store.stop(at_once=store.scrap_mark.exists()) for store in stores]
            return any(stopped)

    def switch_to(self, store: Store, port: int, *, has_network: bool = True) -> State:
        """In this order, a crash at any step leaves no store marked that is still needed."""
        with self.lock("server"):
            old = self.state()
            store.scrap_mark.unlink()
            try:
                state = self._write(State(store.folder.name, has_network, port))
            except OSError:
                store.scrap_mark.touch()
                raise
            if old:
                self.store(old.store).scrap_mark.touch()
            return state

    def note_edit(self) -> None:
        with self.lock("server"):
            if state := self.state():
                self._write(replace(state, edits=state.edits + 1))

    def drop_scrap(self) -> None:
        """Removes replaced stores, and those of loads that failed. The caller holds the load lock."""
        with self.lock("server"):
            state = self.state()
            for store in self.stores():
                if store.scrap_mark.exists() and not (state and state.store == store.folder.name):
                    store.delete()

    def _write(self, state: State) -> State:
        with replacing(self._state_file) as draft:
            draft.write_text(json.dumps(asdict(state)), "utf-8")
        return state


def bolt_uri(port: int) -> str:
    return f"bolt://{HOST}:{port}"
