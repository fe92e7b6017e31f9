"""Saved runs in Neo4j.

Observations and entities keep the titles of their concepts as properties. `MENTIONS` and `SAME_AS` are drawn
from those wherever the loaded wiki has the title, so a run loses nothing when the wiki changes.
"""

import json
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..errors import ConflictError, NotFoundError, check_format
from ..server.database import Database, Row, rows_of
from ..server.schema import RUN_INDEXES, create_indexes
from ..support.progress import task
from . import queries as queries
from .model import RUN_FORMAT, Correction, Details, Entity, Observation, Run, WeightedConcept

_BATCH_MENTIONS = 50_000
_CHARACTERS_PER_MENTION = 400
_PAGE = 500


@dataclass(frozen=True)
class RunSummary:
    id: str
    name: str
    method: str
    created: str
    documents: int
    entities: int


class RunStore:
    def __init__(self, database: Database | None = None) -> None:
        self.database = database or Database()
        self._prepared = False

    def summaries(self, limit: int | None = None, offset: int = 0) -> list[RunSummary]:
        """Newest first."""
        if self.database.is_empty():
            return []
        rows = self.database.read(queries.LIST, offset=offset, limit=2**31 if limit is None else limit)
        return [RunSummary(**row) for row in rows]

    def count(self) -> int:
        return 0 if self.database.is_empty() else int(self.database.read(queries.COUNT)[0]["runs"])

    def get(self, run_id: str) -> Run:
        """`last` stands for the newest run."""
        if run_id == "last" and (newest := self.summaries(1)):
            run_id = newest[0].id
        found = None if self.database.is_empty() else self.database.transaction(lambda tx: _read(tx, run_id))
        if found is None:
            raise _unknown(run_id)
        return found

    def save(self, run: Run) -> None:
        """Saves a new run, or the changes to a saved one, whole or not at all.

        A saved observation keeps its text and concepts; only its entity, confidence and flags change.
        """
        with self.database.writing():
            self._prepare()
            saved = self.database.read(queries.SAVED_IDS, id=run.id) if run.revision else []
            known = {row["id"] for row in saved}
            token = secrets.token_hex(8)
            batches = list(_batches([o for o in run.observations if o.id not in known]))
            with task("Saving", len(batches)) as advance:
                for number, batch in enumerate(batches[:-1]):
                    self.database.transaction(partial(_stage, token, batch, number), write=True)
                    advance(1)

                def publish(tx: Any) -> int:
                    _stage(token, batches[-1], len(batches), tx)
                    return _publish(tx, token, run)

                run.revision = self.database.transaction(publish, write=True)

    def add(self, run: Run) -> None:
        """Saves a run that was exported elsewhere, under its own id."""
        if not self.database.is_empty() and self.database.read(queries.HEAD, id=run.id):
            raise ConflictError(f"Run {run.id} is already here. Delete it first to import it again.")
        self.save(run)

    def delete(self, run_id: str) -> None:
        with self.database.writing():
            if self.database.is_empty() or not self.database.transaction(lambda tx: _retire(tx, run_id), write=True):
                raise _unknown(run_id)
            self._sweep()

    def check_formats(self) -> None:
        if not self.database.is_empty():
            check_format("run", self.database.read(queries.COUNT)[0]["format"] or 0, RUN_FORMAT)

    def copy_to(self, other: "RunStore") -> None:
        for run in self._each("Carrying the runs over"):
            other.save(run)

    def relink(self) -> None:
        """Draws every run's `MENTIONS` and `SAME_AS` to a network that has just been loaded."""
        for run in self._each("Linking the runs to the new network"):
            for batch in _batches(run.observations):
                rows = {observation.id: {"mentions": _mentions(observation)} for observation in batch}
                self.database.write(queries.RELINK, id=run.id, observations=rows)
            self.database.write(queries.LINK_ARTICLES, id=run.id)

    def _each(self, description: str) -> Iterator[Run]:
        summaries = self.summaries()
        with task(description, len(summaries)) as advance:
            for summary in summaries:
                yield self.get(summary.id)
                advance(1)

    def _prepare(self) -> None:
        if not self._prepared:
            state = self.database.home.state() if self.database.managed else None
            if not (state and state.has_network):
                create_indexes(self.database, RUN_INDEXES)
            self._sweep()
            self._prepared = True

    def _sweep(self) -> None:
        """Deletes the observations of deleted runs and of saves that died."""
        # In the managed server, the write lock shows that no other save is under way.
        age = 0 if self.database.managed else 24 * 3600 * 1000
        while self.database.write(queries.SWEEP, age=age, limit=_PAGE)[0]["deleted"] == _PAGE:
            pass


def _unknown(run_id: str) -> NotFoundError:
    return NotFoundError(f"There is no saved run {run_id!r}. `namesakes runs list` shows those there are.")


def _batches(observations: Sequence[Observation]) -> Iterator[list[Observation]]:
    """At least one, each small enough for a transaction."""
    batch: list[Observation] = []
    load = 0
    for observation in observations:
        if load > _BATCH_MENTIONS:
            yield batch
            batch, load = [], 0
        batch.append(observation)
        load += 5 + len(observation.concepts) + len(observation.text) // _CHARACTERS_PER_MENTION
    yield batch


def _observation_row(observation: Observation) -> Row:
    concepts = observation.concepts
    return {
        "properties": {key: getattr(observation, key) for key in ("id", "text", "title", "url", "snippet")},
        "concepts": _json([(c.title, c.weight, c.text, c.spans) for c in concepts]),
        "mentions": _mentions(observation),
    }


def _mentions(observation: Observation) -> list[tuple[str, float, str]]:
    return [(concept.title, concept.weight, concept.text) for concept in observation.concepts]


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _stage(token: str, batch: list[Observation], number: int, tx: Any) -> None:
    rows = [_observation_row(observation) for observation in batch]
    tx.run(queries.STAGE, token=token, batch=number, observations=rows).consume()


def _publish(tx: Any, token: str, run: Run) -> int:
    head = rows_of(tx, queries.LOCK, {"id": run.id})[0]
    check_format("run", head["format_version"] or 0, RUN_FORMAT)
    if head["token"] == token:
        return int(head["revision"])
    if head["revision"] not in (None, run.revision):
        raise ConflictError(f"Run {run.id} was changed by someone else meanwhile. Try again.")
    revision = max(run.revision, 1) if head["revision"] is None else run.revision + 1
    properties = {
        **{key: getattr(run, key) for key in ("id", "name", "method", "created")},
        "settings": _json(run.settings),
        "details": _json(vars(run.details)),
        "corrections": _json([vars(correction) for correction in run.corrections]),
        "documents": len(run.observations),
        "entities": len(run.entities),
        "format_version": RUN_FORMAT,
        "revision": revision,
        "token": token,
    }
    entities = [
        {"id": e.id, "label": e.label, "article": e.article, "profile": _json(e.profile), "position": position}
        for position, e in enumerate(run.entities)
    ]
    places = {d: (at, rank) for at, entity in enumerate(run.entities) for rank, d in enumerate(entity.documents)}
    placements = {
        o.id: [position, *places[o.id], float(o.confidence), o.flags] for position, o in enumerate(run.observations)
    }
    if head["revision"] is not None:
        tx.run(queries.UNLINK, id=run.id, keep=[entity.id for entity in run.entities]).consume()
    positions = {entity.id: position for position, entity in enumerate(run.entities)}
    changes = {"run": properties, "entities": entities, "positions": positions, "placements": placements}
    published = rows_of(tx, queries.PUBLISH, {"id": run.id, "token": token, **changes})
    if published[0]["placed"] != len(run.observations):
        raise ConflictError(f"Run {run.id} was changed by someone else meanwhile. Try again.")
    tx.run(queries.LINK_ARTICLES, id=run.id).consume()
    return revision


def _retire(tx: Any, run_id: str) -> bool:
    heads = rows_of(tx, queries.HEAD, {"id": run_id})
    if heads:
        check_format("run", heads[0]["run"]["format_version"], RUN_FORMAT)
        if rows_of(tx, queries.HAS_FOREIGN_RELATIONSHIPS, {"id": run_id})[0]["found"]:
            raise ConflictError(f"Run {run_id} has relationships that Namesakes did not write. Delete those first.")
        tx.run(queries.UNLINK, id=run_id, keep=[]).consume()
        tx.run(queries.RETIRE, id=run_id).consume()
    return bool(heads)


def _read(tx: Any, run_id: str) -> Run | None:
    # Neo4j's reads see others' commits as they land, so a read that a save overtook is repeated.
    while heads := rows_of(tx, queries.HEAD, {"id": run_id}):
        head = heads[0]["run"]
        check_format("run", head["format_version"], RUN_FORMAT)
        entities = rows_of(tx, queries.ENTITIES, {"id": run_id})
        observations = rows_of(tx, queries.OBSERVATIONS, {"id": run_id})
        if rows_of(tx, queries.HEAD, {"id": run_id}) == heads:
            return Run(
                entities=[Entity(**row | {"profile": json.loads(row["profile"])}) for row in entities],
                observations=list(map(_observation, observations)),
                corrections=[Correction(**stored) for stored in json.loads(head["corrections"])],
                **{key: head[key] for key in ("id", "name", "method", "created", "revision")},
                settings=json.loads(head["settings"]),
                details=Details(**json.loads(head["details"])),
            )
    return None


def _observation(row: Row) -> Observation:
    concepts = [
        WeightedConcept(title, weight, text, [(start, end) for start, end in spans])
        for title, weight, text, spans in json.loads(row.pop("concepts"))
    ]
    return Observation(**row, concepts=concepts)
