"""A run's parts as the properties of nodes and relationships, and back. What is nested is JSON text."""

import json
from dataclasses import dataclass, fields
from hashlib import blake2b
from typing import Any, NamedTuple

from ..server.database import Row
from .format_1 import upgraded
from .model import RUN_FORMAT, Before, Correction, Cut, Details, Entity, Observation, Run, Tie, WeightedConcept

_PLAIN_OF_RUN = ("id", "name", "method", "created", "aliases", "last_entity")
_NESTED_OF_RUN = ("settings", "details", "corrections", "merged")
_PLAIN_OF_OBSERVATION = ("id", "text", "title", "url", "snippet", "name", "batch", "flags", "set_aside")
_OF_ENTITY = tuple(field.name for field in fields(Entity) if field.name != "ties")


class TieRow(NamedTuple):
    entity: str
    confidence: float
    starts: list[int]
    ends: list[int]
    bearer: int
    reviewed: bool


@dataclass(frozen=True)
class Rows:
    """All that can change in a run, or in the part of it that was read."""

    head: Row
    observations: dict[str, Row]
    entities: dict[str, Row]
    ties: dict[tuple[str, int], TieRow]


@dataclass(frozen=True)
class Stored:
    """What the store held when a run was read or last saved."""

    rows: Rows
    token: str
    format: int
    documents: int
    entities: int
    merged: frozenset[str] = frozenset()


def rows_of_run(run: Run) -> Rows:
    head = {key: getattr(run, key) for key in _PLAIN_OF_RUN} | {key: _json(getattr(run, key)) for key in _NESTED_OF_RUN}
    return Rows(
        head | {"aliases": list(run.aliases), "everyone": run.details.everyone, "format_version": RUN_FORMAT},
        {o.id: {"flags": list(o.flags), "set_aside": o.set_aside} for o in run.observations},
        {entity.id: _entity_row(run, entity) for entity in run.entities},
        {(tie.document, tie.bearer): _tie_row(entity, tie) for entity in run.entities for tie in entity.ties},
    )


def observation_key(run_id: str, document: str) -> str:
    """A document's id may be longer than an index allows."""
    return blake2b(f"{run_id}/{document}".encode(errors="replace"), digest_size=12).hexdigest()


def observation_row(run_id: str, observation: Observation, position: int) -> Row:
    concepts = observation.concepts
    properties = {key: getattr(observation, key) for key in _PLAIN_OF_OBSERVATION} | {
        "run": run_id,
        "key": observation_key(run_id, observation.id),
        "position": position,
        "fields": _json(observation.fields),
        "concepts": _json([(c.title, c.weight, c.text, c.spans) for c in concepts]),
    }
    return {"properties": properties, "mentions": [(c.title, c.weight, c.text) for c in concepts]}


def _observation(node: Row) -> Observation:
    concepts = [
        WeightedConcept(title, weight, text, _pairs(spans))
        for title, weight, text, spans in json.loads(node["concepts"])
    ]
    plain = {key: node[key] for key in _PLAIN_OF_OBSERVATION if key in node}
    return Observation(**plain, concepts=concepts, fields=json.loads(node.get("fields", "{}")))


def read_run(head: Row, entities: list[Row], observations: list[Row]) -> Run:
    """Nodes may also have properties of the user's, which are left where they are."""
    data = {key: head[key] for key in (*_PLAIN_OF_RUN, "revision") if key in head}
    data |= {key: json.loads(head[key]) for key in _NESTED_OF_RUN if key in head}
    data["entities"] = sorted(map(_entity_data, entities), key=lambda entity: entity_order(entity["id"]))
    if head["format_version"] == 1:
        data = upgraded(data | _as_format_1(data["entities"]))
    data["entities"] = list(map(_entity, data["entities"]))
    data["observations"] = list(map(_observation, observations))
    data["corrections"] = list(map(_correction, data["corrections"]))
    data["details"] = Details(**data["details"] | {"first_cut": Cut(**data["details"]["first_cut"])})
    run = Run(**data)
    run.settle()
    counts = head["documents"], head["entities"]
    run.stored = Stored(rows_of_run(run), head["token"], head["format_version"], *counts, frozenset(run.merged))
    return run


def entity_order(id: str) -> tuple[int, str]:
    return len(id), id


def _entity_row(run: Run, entity: Entity) -> Row:
    derived = {"run": run.id, "documents": len(entity.documents)}
    copied = {"profile": _json(entity.profile), "aliases": list(entity.aliases)}
    return {key: getattr(entity, key) for key in _OF_ENTITY} | copied | derived


def _tie_row(entity: Entity, tie: Tie) -> TieRow:
    starts, ends = [int(start) for start, _ in tie.spans], [int(end) for _, end in tie.spans]
    return TieRow(entity.id, float(tie.confidence), starts, ends, tie.bearer, tie.reviewed)


def _entity_data(row: Row) -> Row:
    node = row["entity"]
    ties = [
        {
            "document": document,
            "confidence": confidence,
            "spans": list(zip(starts or (), ends or (), strict=True)),
            "bearer": bearer or 0,
            "reviewed": bool(reviewed),
        }
        for document, confidence, starts, ends, bearer, reviewed in row["ties"]
    ]
    return {key: node[key] for key in _OF_ENTITY if key in node} | {
        "profile": json.loads(node["profile"]),
        "ties": ties,
    }


def _as_format_1(entities: list[Row]) -> Row:
    return {
        "entities": [entity | {"documents": [tie["document"] for tie in entity["ties"]]} for entity in entities],
        "observations": [{"id": t["document"], "confidence": t["confidence"]} for e in entities for t in e["ties"]],
    }


def _entity(data: Row) -> Entity:
    ties = [Tie(**tie | {"spans": _pairs(tie.get("spans", []))}) for tie in data["ties"]]
    return Entity(**{key: data[key] for key in _OF_ENTITY if key in data}, ties=ties)


def _correction(data: Row) -> Correction:
    if before := data.get("before"):
        parts = {"entities": list(map(_entity, before["entities"])), "cut": before["cut"] and Cut(**before["cut"])}
        data = data | {"before": Before(**before | parts)}
    return Correction(**data)


def _pairs(spans: list[Any]) -> list[tuple[int, int]]:
    return [(start, end) for start, end in spans]


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=vars)
