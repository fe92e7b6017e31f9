"""The queries of the W3C Reconciliation API 0.2, and their answers."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field

from ...graph.errors import LimitError
from ...graph.text.folding import fold
from .registers import Proposal, Register, RegisterEntry

if TYPE_CHECKING:
    from ...disambig.matching.subjects import Subject

BATCH_SIZE = 100
TYPES = {"any": "Anything", "person": "Person", "organisation": "Organisation", "place": "Place"}


class Reconciled(BaseModel):
    id: str
    name: str | None = None


_Value = str | bool | int | float | Reconciled


class PropertyValue(BaseModel):
    pid: str
    v: _Value | list[_Value]

    def texts(self) -> list[str]:
        values = self.v if isinstance(self.v, list) else [self.v]
        return [value.name or value.id if isinstance(value, Reconciled) else str(value) for value in values]


class NameQuery(BaseModel):
    query: str = Field("", max_length=1000)
    type: str | list[str] | None = None
    limit: int = Field(10, ge=1)
    properties: list[PropertyValue] = []


class PropertyId(BaseModel):
    id: str


class Extension(BaseModel):
    ids: list[str] = Field(max_length=1000)
    properties: list[PropertyId] = Field(max_length=100)


def reconcile(register: Register, queries: Mapping[str, NameQuery]) -> dict[str, Any]:
    if len(queries) > BATCH_SIZE:
        raise LimitError(f"A batch has at most {BATCH_SIZE} queries.")
    named = {key: query for key, query in queries.items() if fold(query.query)}
    proposals = dict(zip(named, register.propose(list(map(_subject, named.values()))), strict=True))
    entries = register.entries([*(q.query for q in named.values()), *(p.id for own in proposals.values() for p in own)])
    return {key: {"result": _candidates(query, proposals.get(key, []), entries)} for key, query in queries.items()}


def extend(register: Register, extension: Extension) -> dict[str, Any]:
    entries, wanted = register.entries(extension.ids), [property.id for property in extension.properties]

    def cells(id: str, property: str) -> list[dict[str, str | int]]:
        values = entries[id].values.get(property, ()) if id in entries else ()
        return [{"int" if isinstance(value, int) else "str": value} for value in values if value]

    rows = {id: {property: cells(id, property) for property in wanted} for id in extension.ids}
    return {"meta": list(map(property_item, wanted)), "rows": rows}


def property_item(id: str) -> dict[str, str]:
    return {"id": id, "name": id.replace("_", " ").capitalize()}


def type_item(id: str | None) -> dict[str, str]:
    return {"id": id or "any", "name": TYPES[id or "any"]}


def entry_item(entry: RegisterEntry) -> dict[str, Any]:
    return {"id": entry.id, "name": entry.name, "description": entry.description}


def _subject(query: NameQuery) -> Subject:
    from ...disambig.matching.subjects import Subject

    facts: dict[str, list[str]] = {}
    for property in query.properties:
        facts.setdefault(property.pid, []).extend(text for text in property.texts() if text.strip())
    about = "\n".join(facts.pop("description", []))
    return Subject.of(
        query.query, about or None, facts={key: "; ".join(texts) for key, texts in facts.items() if texts}
    )


def _candidates(query: NameQuery, proposals: list[Proposal], entries: Mapping[str, RegisterEntry]) -> list[Any]:
    """An entry of unknown kind passes for any type. A match is only ever the one best candidate."""
    types = {query.type} if isinstance(query.type, str) else set(query.type or ())
    if not proposals and query.query in entries:
        proposals = [Proposal(query.query, 1, True)]
    rated = [(proposal, entries[proposal.id]) for proposal in proposals if proposal.id in entries]
    rated = [pair for pair in rated if not types or "any" in types or pair[1].kind in (None, *types)]
    is_settled = sum(proposal.is_match for proposal, _ in rated) == 1
    return [
        entry_item(entry)
        | {"type": [type_item(entry.kind)], "score": round(100 * proposal.probability, 2)}
        | {
            "match": is_settled and proposal.is_match,
            "features": [{"id": "probability", "value": proposal.probability}],
        }
        for proposal, entry in rated[: query.limit]
    ]
