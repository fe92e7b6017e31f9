"""Writes what differs between runs and what the store holds of them, whole or not at all.

What does not fit one transaction is first written as `:NamesakesPending`, which nothing reads. The last transaction
gives those nodes their labels, so nobody sees half a run.
"""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..errors import ConflictError, InputError, NotFoundError, check_format
from ..server.database import Database, Row, rows_of
from ..support.progress import task
from . import queries
from .model import RUN_FORMAT, Entity, Observation, Run
from .rows import Rows, Stored, observation_key, observation_row, rows_of_run

if TYPE_CHECKING:
    from neo4j import ManagedTransaction as Transaction


_BATCH_LOAD = 50_000
_CHARACTERS_PER_LOAD = 400
_NOTHING = Stored(Rows({}, {}, {}, {}), "", RUN_FORMAT, 0, 0)


def save(database: Database, runs: Sequence[Run]) -> None:
    changes = list(map(_Change, runs))
    observations = [(change, position, o) for change in changes for position, o in change.new_observations]
    entities = [(change, entity) for change in changes for entity in change.new_entities]
    *staged_observations, last_observations = _batches(observations, lambda item: _load_of(item[2]))
    *staged_entities, last_entities = _batches(entities, lambda item: 5 + 2 * len(item[1].ties))
    if staged_entities:
        staged_observations, last_observations = [*staged_observations, last_observations], []
    steps: list[Callable[[Transaction], None]] = [
        *(partial(_create_observations, batch, True) for batch in staged_observations),
        *(partial(_create_entities, batch, True) for batch in staged_entities),
    ]

    def finish(tx: Transaction) -> None:
        if _claim(tx, changes):
            _create_observations(last_observations, False, tx)
            _create_entities(last_entities, False, tx)
            for change in changes:
                change.publish(tx)
                change.update(tx)

    with task("Saving", len(steps) + 1) as advance:
        steps.append(finish)
        for step in steps:
            database.transaction(step, write=True)
            advance(1)
    for change in changes:
        change.run.revision, change.run.stored = change.head["revision"], change.outcome


class _Change:
    """The difference between one run and what is stored of it. It remembers the element ids of what it writes."""

    def __init__(self, run: Run) -> None:
        self.run, self.now = run, rows_of_run(run)
        is_saved = run.revision and run.stored and run.stored.rows.head["id"] == run.id
        self.stored: Stored = run.stored if is_saved else _NOTHING
        was = self.stored.rows
        if was.observations.keys() - self.now.observations.keys():
            raise InputError(f"Documents cannot be taken out of the saved run {run.id}.")
        added = (o for o in run.observations if o.id not in was.observations)
        self.new_observations = list(enumerate(added, self.stored.documents))
        opened = [entity for entity in run.entities if entity.id not in was.entities]
        self.revived = {entity.id for entity in opened if entity.id in self.stored.merged}
        self.new_entities = [entity for entity in opened if entity.id not in self.revived]
        self.retired = [id for id in was.entities if id not in self.now.entities]
        documents = self.stored.documents + len(self.new_observations)
        entities = self.stored.entities + len(opened) - len(self.retired)
        self.outcome = Stored(self.now, secrets.token_hex(8), RUN_FORMAT, documents, entities, frozenset(run.merged))
        revision = run.revision + 1 if is_saved else max(run.revision, 1)
        self.head = self._changed(self.now.head, was.head)
        self.head |= {"documents": documents, "entities": entities, "revision": revision, "token": self.outcome.token}
        self.node = ""
        self.observation_nodes: dict[str, str] = {}
        self.pending_observations: dict[str, str] = {}
        self.pending_entities: dict[str, str] = {}

    def lock(self, tx: Transaction) -> bool:
        """False if this very change is already in, as after a commit whose answer was lost."""
        found = rows_of(tx, queries.LOCK, {"id": self.run.id})
        if not found:
            raise NotFoundError(f"Run {self.run.id} was deleted meanwhile, so the change was not saved.")
        head, self.node = found[0]["run"], found[0]["node"]
        check_format("run", head["format_version"], RUN_FORMAT)
        if head["token"] == self.outcome.token:
            return False
        if head["token"] != self.stored.token:
            raise changed_meanwhile(self.run)
        if self.stored.format == 1:
            keys = {id: observation_key(self.run.id, id) for id in self.stored.rows.observations}
            rows_of(tx, queries.UPGRADE_OBSERVATIONS, {"id": self.run.id, "keys": keys})
            rows_of(tx, queries.UPGRADE_ENTITIES, {"id": self.run.id})
        rows_of(tx, queries.UPDATE_RUN, {"id": self.run.id, "properties": self.head})
        return True

    def nodes_of(self, tx: Transaction, documents: Iterable[str]) -> dict[str, str]:
        keys = {observation_key(self.run.id, d): d for d in documents if d not in self.observation_nodes}
        found = rows_of(tx, queries.OBSERVATION_NODES, {"keys": list(keys)}) if keys else []
        if len(found) != len(keys):
            raise changed_meanwhile(self.run)
        self.observation_nodes |= {keys[row["key"]]: row["node"] for row in found}
        return self.observation_nodes

    def publish(self, tx: Transaction) -> None:
        self._apply(tx, queries.PUBLISH_OBSERVATIONS, list(self.pending_observations.values()))
        self._apply(tx, queries.PUBLISH_ENTITIES, list(self.pending_entities.values()))

    def update(self, tx: Transaction) -> None:
        """Changes what was there before."""
        if self.stored is _NOTHING:
            return
        was, now, created = self.stored.rows, self.now, {entity.id for entity in self.new_entities}
        observations = {d: row for d, row in now.observations.items() if was.observations.get(d, row) != row}
        entities = [row for id, row in self._changed(now.entities, was.entities).items() if id not in created]
        ties = [key for key in was.ties.keys() | now.ties.keys() if was.ties.get(key) != now.ties.get(key)]
        ties = [key for key in ties if key in was.ties or now.ties[key].entity not in created]
        nodes = self.nodes_of(tx, [*observations, *(document for document, _ in ties)])
        rows = [{"node": nodes[document], "properties": row} for document, row in observations.items()]
        self._apply(tx, queries.UPDATE_OBSERVATIONS, rows)
        self._apply(tx, queries.REVIVE_ENTITIES, [{"id": id} for id in self.revived])
        self._apply(tx, queries.UPDATE_ENTITIES, entities)
        self._apply(tx, queries.CHANGE_TIES, [self._tie_change(key) for key in ties])
        self._apply(
            tx, queries.RETIRE_ENTITIES, [{"id": id, "survivor": self.run.merged.get(id)} for id in self.retired]
        )

    def _tie_change(self, key: tuple[str, int]) -> Row:
        old, new = self.stored.rows.ties.get(key), self.now.ties.get(key)
        properties = new._asdict() if new else {}
        ends = {"node": self.observation_nodes[key[0]], "was": old and old.entity, "id": properties.pop("entity", None)}
        return ends | {"bearer": key[1], "properties": properties}

    def _changed(self, now: Row, was: Row) -> Row:
        return {key: value for key, value in now.items() if self.stored.format == 1 or was.get(key, ()) != value}

    def _apply(self, tx: Transaction, query: str, rows: Sequence[object]) -> None:
        if rows and rows_of(tx, query, {"id": self.run.id, "run": self.node, "rows": rows})[0]["done"] != len(rows):
            raise changed_meanwhile(self.run)


def changed_meanwhile(run: Run) -> ConflictError:
    return ConflictError(f"Run {run.id} was changed by someone else meanwhile. Try again.")


def _claim(tx: Transaction, changes: list[_Change]) -> bool:
    """Writes the runs' own nodes. False if this transaction is the repeat of one that succeeded."""
    if new := {change.run.id: change for change in changes if change.stored is _NOTHING}:
        for row in rows_of(tx, queries.TOKENS, {"ids": list(new)}):
            if row["token"] == new[row["id"]].outcome.token:
                return False
            raise changed_meanwhile(new[row["id"]].run)
        made = rows_of(tx, queries.CREATE_RUNS, {"rows": [change.head for change in new.values()]})
        for change, row in zip(new.values(), made, strict=True):
            change.node = row["node"]
    return all(change.lock(tx) for change in changes if change.stored is not _NOTHING)


def _create_observations(batch: list[tuple[_Change, int, Observation]], pending: bool, tx: Transaction) -> None:
    rows = [observation_row(change.run.id, observation, position) for change, position, observation in batch]
    made = rows_of(tx, queries.create_observations(pending=pending), {"rows": rows}) if rows else []
    for (change, _, observation), row in zip(batch, made, strict=True):
        change.observation_nodes[observation.id] = row["node"]
        if pending:
            change.pending_observations[observation.id] = row["node"]


def _create_entities(batch: list[tuple[_Change, Entity]], pending: bool, tx: Transaction) -> None:
    """With their ties to new documents. A tie that moves keeps the user's properties, so `update` writes it."""
    rows = []
    for change, entity in batch:
        keys = [key for tie in entity.ties if (key := (tie.document, tie.bearer)) not in change.stored.rows.ties]
        nodes = change.nodes_of(tx, [document for document, _ in keys])
        ties = [(nodes[key[0]], *change.now.ties[key][1:]) for key in keys]
        rows.append({"run": change.node, "properties": change.now.entities[entity.id], "ties": ties})
    made = rows_of(tx, queries.create_entities(pending=pending), {"rows": rows}) if rows else []
    if pending:
        for (change, entity), row in zip(batch, made, strict=True):
            change.pending_entities[entity.id] = row["node"]


def _load_of(observation: Observation) -> int:
    return 5 + len(observation.concepts) + len(observation.text) // _CHARACTERS_PER_LOAD


def _batches[T](items: Iterable[T], load_of: Callable[[T], int]) -> Iterator[list[T]]:
    """At least one, each small enough for a transaction."""
    batch: list[T] = []
    load = 0
    for item in items:
        if load > _BATCH_LOAD:
            yield batch
            batch, load = [], 0
        batch.append(item)
        load += load_of(item)
    yield batch
