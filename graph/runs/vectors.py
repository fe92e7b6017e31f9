"""The vectors of a run's passages, kept in the cache so that later commands need not embed its documents again."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_FILE = "vectors-1.sqlite"
_TABLE = "CREATE TABLE IF NOT EXISTS vectors (run TEXT, key BLOB, vector BLOB, PRIMARY KEY (run, key))"
_RECALL = "SELECT key, vector FROM vectors WHERE run = ? AND key = ?"
_SECONDS_TO_WAIT = 30


class Vectors:
    """By a digest of the model and the passage. What is missing or cannot be read is simply embedded again."""

    def __init__(self) -> None:
        self.unsaved: dict[bytes, bytes] = {}
        self._kept: tuple[Path, str] | None = None

    def attach(self, folder: Path, run_id: str) -> None:
        self._kept = folder, run_id

    def recall(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found = {key: self.unsaved[key] for key in keys if key in self.unsaved}
        if self._kept and (self._kept[0] / _FILE).exists():
            with suppress(OSError, sqlite3.Error), _opened(self._kept[0]) as file:
                for key in set(keys) - found.keys():
                    found |= file.execute(_RECALL, (self._kept[1], key))
        return found


def keep(folder: Path, by_run: Mapping[str, Vectors]) -> None:
    rows = [(id, *item) for id, vectors in by_run.items() for item in vectors.unsaved.items()]
    if rows:
        _change(folder, "INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)
    for id, vectors in by_run.items():
        vectors.unsaved.clear()
        vectors.attach(folder, id)


def discard(folder: Path, run_id: str) -> None:
    """A vector tells much of its passage, so it goes with the run."""
    if (folder / _FILE).exists():
        _change(folder, "DELETE FROM vectors WHERE run = ?", [(run_id,)])


def _change(folder: Path, statement: str, rows: Iterable[Sequence[object]]) -> None:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _FILE).touch(0o600)
        try:
            with _opened(folder) as file:
                file.execute(_TABLE)
                file.executemany(statement, rows)
        except sqlite3.Error:
            (folder / _FILE).unlink()


@contextmanager
def _opened(folder: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(folder / _FILE, timeout=_SECONDS_TO_WAIT)) as file, file:
        file.execute("PRAGMA secure_delete = ON")
        yield file
