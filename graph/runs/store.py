"""Saved runs in Neo4j."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

from ..errors import ConflictError, NotFoundError, check_format
from ..network.swapping import relink_if_due
from ..server.database import Database, Row, rows_of
from ..server.schema import RUN_RELATIONSHIPS
from ..support.progress import task
from . import carrying, queries, saving, vectors
from .model import RUN_FORMAT, Run, surviving
from .rows import observation_key, read_run

if TYPE_CHECKING:
    from neo4j import ManagedTransaction as Transaction

_PAGE = 500
_SECONDS_TO_INDEX = 3600

_Parts = Callable[["Transaction", Row], tuple[list[Row], list[Row]]]
"""From a run's own node to the rows of the entities and the observations that are wanted."""


@dataclass(frozen=True)
class RunSummary:
    id: str
    name: str
    method: str
    created: str
    documents: int
    entities: int
    everyone: bool = False
    """Whether it comes from `index`."""


class RunStore:
    """Where a method reads a run, `last` stands for the newest one."""

    def __init__(self, database: Database | None = None) -> None:
        self.database = database or Database()
        self._prepared = False

    def summaries(self, limit: int | None = None, offset: int = 0, search: str = "") -> list[RunSummary]:
        """Newest first. `search` is a part of the name or the id."""
        if self.database.is_empty():
            return []
        page = {"offset": offset, "limit": 2**31 if limit is None else limit}
        return [RunSummary(**row) for row in self.database.read(queries.LIST, search=search.strip().lower(), **page)]

    def count(self) -> int:
        return 0 if self.database.is_empty() else int(self.database.read(queries.COUNT)[0]["runs"])

    def resolved(self, run_id: str) -> str:
        return newest[0].id if run_id == "last" and (newest := self.summaries(1)) else run_id

    def version(self, run_id: str) -> str | None:
        """Changes with every save. None if there is no run of this id."""
        head = self._version(run_id)
        return head["token"] if head else None

    def holds_everyone(self, run_id: str) -> bool:
        """Whether it comes from `index`, and so may be too large to read whole."""
        head = self._version(self.resolved(run_id))
        return bool(head and head["everyone"])

    def get(self, run_id: str) -> Run:
        return self._read(run_id, _whole)

    def part(
        self,
        run_id: str,
        entities: Sequence[str] = (),
        documents: Sequence[str] = (),
        piles: Sequence[str] = (),
        texts: int | None = None,
        also: Sequence[str] = (),
    ) -> Run:
        """A run with only these entities and those of these documents and piles. It can be changed and saved.

        Each entity has all its ties. The observations are `documents`, `also`, and up to `texts` of each entity's.
        """

        def parts(tx: Transaction, head: Row) -> tuple[list[Row], list[Row]]:
            if head["format_version"] == 1:
                return _whole(tx, head)
            id, merged = head["id"], json.loads(head["merged"])
            named = [{"id": surviving(merged, entity)} for entity in entities]
            wanted = {"id": id, "entities": named, "keys": _keys(id, documents), "piles": list(piles)}
            found = rows_of(tx, queries.SOME_ENTITIES, wanted)
            theirs = (tie[0] for row in found for tie in islice(row["ties"], texts))
            return found, rows_of(tx, queries.SOME_OBSERVATIONS, {"keys": _keys(id, chain(documents, also, theirs))})

        return self._read(run_id, parts)

    def doubtful_piles(self, run_id: str, limit: int, below: float) -> list[str]:
        """The piles of a run from `index` in which most of the ties of a confidence `below` this may be wrong."""
        rows = self.database.read(queries.DOUBTFUL, id=self.resolved(run_id), limit=limit, below=below)
        return [row["pile"] for row in rows]

    def save(self, *runs: Run) -> None:
        """Saves new runs, or the changes to saved ones, whole or not at all.

        A saved observation keeps its text, fields and concepts.
        """
        if not runs:
            return
        with self.database.writing():
            self._prepare()
            for run in runs:
                if run.revision and run.stored is None and self._version(run.id):
                    saved = self.get(run.id)
                    if saved.revision != run.revision:
                        raise saving.changed_meanwhile(run)
                    run.stored = saved.stored
            saving.save(self.database, runs)
            vectors.keep(self.database.cache_folder, {run.id: run.vectors for run in runs})

    def add(self, run: Run) -> None:
        """Saves a run that was exported elsewhere, under its own id."""
        if self._version(run.id):
            raise ConflictError(f"Run {run.id} is already here. Delete it first to import it again.")
        run.stored = None
        self.save(run)

    def delete(self, run_id: str) -> None:
        with self.database.writing():
            if self.database.is_empty() or not self.database.transaction(lambda tx: _retire(tx, run_id), write=True):
                raise _unknown(run_id)
            vectors.discard(self.database.cache_folder, run_id)
            self._sweep()

    def check_formats(self) -> None:
        if not self.database.is_empty():
            check_format("run", self.database.read(queries.COUNT)[0]["format"] or 0, RUN_FORMAT)

    def copy_to(self, other: RunStore) -> None:
        """Copies every run into an empty store, with the user's own labels, properties and links to concepts."""
        if self.count():
            with task("Carrying the runs over"):
                other._prepare()
                carrying.copy_runs(self.database, other.database)

    def park_own_links(self) -> None:
        """Takes the user's own links off the concepts, before these are deleted. `relink` puts them back."""
        carrying.park_users_links(self.database)

    def relink(self) -> None:
        """Draws every run's `MENTIONS` and `SAME_AS` to a network that has just been loaded."""
        with task("Linking the runs to the new network"):
            carrying.relink(self.database)

    def _version(self, run_id: str) -> Row | None:
        rows = [] if self.database.is_empty() else self.database.read(queries.VERSION, id=run_id)
        return rows[0]["run"] if rows else None

    def _read(self, run_id: str, parts: _Parts) -> Run:
        wanted = {"id": self.resolved(run_id)}

        def read(tx: Transaction) -> Run | None:
            # Neo4j's reads see others' commits as they land, so a read that a save overtook is repeated.
            while heads := rows_of(tx, queries.HEAD, wanted):
                head = heads[0]["run"]
                check_format("run", head["format_version"], RUN_FORMAT)
                entities, observations = parts(tx, head)
                if [row["run"]["token"] for row in rows_of(tx, queries.VERSION, wanted)] == [head["token"]]:
                    return read_run(head, entities, [row["observation"] for row in observations])
            return None

        found = None if self.database.is_empty() else self.database.transaction(read)
        if found is None:
            raise _unknown(run_id)
        found.vectors.attach(self.database.cache_folder, found.id)
        return found

    def _prepare(self) -> None:
        if self._prepared:
            return
        if missing := queries.INDEXES.keys() - {row["name"] for row in self.database.read(queries.READY_INDEXES)}:
            statements = [f"CREATE INDEX {name} IF NOT EXISTS FOR {queries.INDEXES[name]}" for name in missing]
            self.database.transaction(lambda tx: [rows_of(tx, statement, {}) for statement in statements], write=True)
            self.database.read("CALL db.awaitIndexes($seconds)", seconds=_SECONDS_TO_INDEX)
        relink_if_due(self.database, self.relink)
        self._sweep()
        self._prepared = True

    def _sweep(self) -> None:
        """Deletes the nodes of deleted runs and of saves that died."""
        # In the managed server, the write lock shows that no other save is under way.
        age = 0 if self.database.managed else 24 * 3600 * 1000
        while self.database.write(queries.SWEEP, age=age, limit=_PAGE)[0]["deleted"] == _PAGE:
            pass


def _unknown(run_id: str) -> NotFoundError:
    return NotFoundError(f"There is no saved run {run_id!r}. `namesakes runs list` shows those there are.")


def _keys(run_id: str, documents: Iterable[str]) -> list[str]:
    return [observation_key(run_id, document) for document in set(documents)]


def _whole(tx: Transaction, head: Row) -> tuple[list[Row], list[Row]]:
    return rows_of(tx, queries.ENTITIES, {"id": head["id"]}), rows_of(tx, queries.OBSERVATIONS, {"id": head["id"]})


def _retire(tx: Transaction, run_id: str) -> bool:
    heads = rows_of(tx, queries.LOCK, {"id": run_id})
    if heads:
        check_format("run", heads[0]["run"]["format_version"], RUN_FORMAT)
        if rows_of(tx, queries.HAS_FOREIGN_RELATIONSHIPS, {"id": run_id, "types": list(RUN_RELATIONSHIPS)}):
            raise ConflictError(f"Run {run_id} has relationships that Namesakes did not write. Delete those first.")
        rows_of(tx, queries.RETIRE, {"id": run_id})
    return bool(heads)
