"""Questions to a saved run of everyone: who is in it, who shares a name, who appears with whom, and what links two."""

from typing import Any, NamedTuple, get_args

from ..errors import InputError, NotFoundError
from ..server.database import Database, Row
from ..text.folding import fold
from .model import Kind
from .store import RunStore

_ENTITIES = "MATCH (run:Run:Namesakes {id: $id}) USING INDEX run:Run(id) MATCH (run)-[:FOUND]->(e:Entity:Namesakes)"
_ROW = "{.id, .name, .kind, .label, .aliases, .article, .documents}"
_LISTED = f"""
{_ENTITIES} WHERE ($kind IS NULL OR e.kind = $kind) AND e.documents >= $least
RETURN e {_ROW} AS entity ORDER BY e.documents DESC, size(e.id), e.id"""
_NAMED = f"""
{_ENTITIES} WHERE e.pile IS NOT NULL AND (e.name IN $forms OR any(alias IN e.aliases WHERE alias IN $forms))
RETURN e.kind AS kind, e.pile AS pile, [e.name] + e.aliases AS forms ORDER BY e.documents, e.id"""
_SHARING = f"""
{_ENTITIES} WHERE e.pile IS NOT NULL AND e.documents >= $least WITH e ORDER BY e.documents DESC, size(e.id), e.id
WITH e.pile AS pile, collect(e {_ROW}) AS entities WHERE size(entities) > 1 RETURN pile, entities"""
_ONE = "MATCH ({0}:Entity:Namesakes {{run: $id, id: ${0}}}) USING INDEX {0}:Entity(run, id)"
_COMPANY = f"""
{_ONE.format("a")}
MATCH (a)<-[ours:REFERS_TO]-(o:Observation:Namesakes)-[theirs:REFERS_TO]->(e:Entity:Namesakes)
WHERE e <> a AND e.run = $id AND ($kind IS NULL OR e.kind = $kind)
WITH e, count(DISTINCT o) AS together, collect([ours, theirs])[..$read] AS meetings
ORDER BY together DESC, e.documents, size(e.id), e.id SKIP $offset LIMIT $limit
RETURN e {_ROW} AS entity, together,
  [m IN meetings | [[o IN [startNode(m[0])] | o {{.id, .title, .text}}][0]] + [r IN m | r {{.starts, .ends}}]]
  AS meetings"""
_CHAIN = f"""
{_ONE.format("a")} {_ONE.format("b")}
MATCH path = shortestPath((a)-[:%s*..12]-(b))
WHERE all(n IN nodes(path) WHERE n:Namesakes AND coalesce(n.run, $id) = $id AND n.excluded IS NULL
          AND (n.kind IS NULL OR n.kind IN $kinds OR n = a OR n = b))
RETURN [n IN nodes(path) | CASE WHEN n:Entity THEN n {{.id, .label, step: 'entity'}}
          WHEN n:Observation THEN n {{.id, .title, .text, step: 'document'}}
          ELSE n {{.title, step: 'article'}} END] AS nodes,
       [r IN relationships(path) | r {{.starts, .ends}}] AS ties"""
_THROUGH = (("REFERS_TO", ["person"]), ("REFERS_TO", ["person", "organisation"]))
_MARGIN, _NEAR, _READ, _PASSAGES, _SHOWN = 80, 250, 12, 3, 6


class Sharing(NamedTuple):
    name: str
    entities: list[Row]


class Archive:
    """An entity is given by its id, or by a name that only it has."""

    def __init__(self, run_id: str, database: Database | None = None) -> None:
        self._database = database or Database()
        self._store = RunStore(self._database)
        self.run_id = self._store.part(run_id).id

    def entities(
        self, search: str = "", kind: str | None = None, min_documents: int = 1, limit: int = 50, offset: int = 0
    ) -> list[Row]:
        """Those in most documents first. Each word of `search` must start a word of the name, an alias or the label."""
        wanted = {"id": self.run_id, "kind": _checked(kind), "least": min_documents}
        if not (words := fold(search).split()):
            rows = self._database.read(f"{_LISTED} SKIP $offset LIMIT $limit", **wanted, offset=offset, limit=limit)
            return [_entity(row["entity"]) for row in rows]
        listed = (_entity(row["entity"]) for row in self._database.read(_LISTED, **wanted))
        return [entity for entity in listed if _has_words(entity, words)][offset : offset + limit]

    def namesakes(self, by_surname: bool = False, min_documents: int = 1, limit: int = 50) -> list[Sharing]:
        """The full names that have several bearers, or else the surnames. Those in most documents come first."""
        groups: dict[tuple[str, str], list[Row]] = {}
        for row in self._database.read(_SHARING, id=self.run_id, least=min_documents):
            for entity in map(_entity, row["entities"]):
                first = "" if by_surname else fold(entity["name"]).partition(" ")[0]
                groups.setdefault((row["pile"], first), []).append(entity)
        shared = [
            Sharing(pile.title() if by_surname else min((one["name"] for one in group), key=len), group)
            for (pile, _), group in groups.items()
            if len(group) > 1
        ]
        return sorted(shared, key=lambda one: (-sum(e["documents"] for e in one.entities[1:]), one.name))[:limit]

    def company(self, entity: str, kind: str | None = None, limit: int = 20, offset: int = 0) -> list[Row]:
        """Those who share most documents with it: `together` of them, with `passages` that name both."""
        rows = self._database.read(
            _COMPANY,
            id=self.run_id,
            a=self.resolve(entity),
            kind=_checked(kind),
            limit=limit,
            offset=offset,
            read=_READ,
        )
        return [_entity(row["entity"]) | {"together": row["together"], "passages": _closest(row)} for row in rows]

    def chain(self, a: str, b: str) -> list[Row] | None:
        """A shortest one, as steps that are an `entity`, a `document` or an `article`.

        It goes through people if it can, then organisations, then Wikipedia, and only then through places.
        """
        ends = {"id": self.run_id, "a": self.resolve(a), "b": self.resolve(b)}
        if ends["a"] == ends["b"]:
            raise InputError(f"{a!r} and {b!r} are the same entity.")
        wider = [("REFERS_TO|SAME_AS|LINKS_TO", list(get_args(Kind))[:count]) for count in (2, 3)]
        for types, kinds in (*_THROUGH, *wider):
            for row in self._database.read(_CHAIN % types, **ends, kinds=kinds):
                return [_step(node, row["ties"][at - 1 : at + 1]) for at, node in enumerate(row["nodes"])]
        return None

    def resolve(self, entity: str) -> str:
        if entity[:1] == "e" and entity[1:].isdecimal():
            return self._store.part(self.run_id, [entity], texts=0).entity(entity).id
        found = self.entities(entity, limit=1000) if fold(entity) else []
        exact = [one for one in found if fold(entity) in map(fold, (one["name"], one["label"], *one["aliases"]))]
        if len(chosen := exact or found) == 1:
            return str(chosen[0]["id"])
        if not chosen:
            raise NotFoundError(f"Run {self.run_id} has nobody called {entity!r}.")
        listed = "; ".join(f"{one['id']} ({one['label']})" for one in chosen[:_SHOWN])
        raise InputError(f"{entity!r} fits {len(chosen)} entities. Give the id of one: {listed}.")


def entities_named(database: Database, run_id: str, forms: list[str]) -> list[tuple[Kind | None, str, list[str]]]:
    """The kind, pile and written names of those that have any of `forms`. The largest come last."""
    return [(row["kind"], row["pile"], row["forms"]) for row in database.read(_NAMED, id=run_id, forms=forms)]


def _checked(kind: str | None) -> str | None:
    kind = "organisation" if kind == "organization" else kind
    if kind is not None and kind not in get_args(Kind):
        raise InputError(f"The kind must be person, organisation or place, not {kind!r}.")
    return kind


def _entity(node: Row) -> Row:
    row = {key: node[key] for key in ("id", "name", "kind", "label", "aliases", "article", "documents")}
    return row | {"name": row["name"] or row["label"], "aliases": row["aliases"] or []}


def _has_words(entity: Row, words: list[str]) -> bool:
    spelt = f" {fold(' '.join([entity['name'], entity['label'], *entity['aliases']]))}"
    return all(f" {word}" in spelt for word in words)


def _closest(row: Row) -> list[Row]:
    found = sorted((_passage(*meeting) for meeting in row["meetings"]), key=lambda pair: pair[0])
    return [passage for _, passage in found[:_PASSAGES]]


def _step(node: Row, ties: list[Row]) -> Row:
    if node["step"] == "document":
        return {"step": "document", "id": node["id"], "text": _passage(node, *ties)[1]["text"]}
    return {"step": node["step"], "id": node.get("id"), "text": node.get("label") or node["title"]}


def _passage(document: dict[str, Any], ours: Row, theirs: Row) -> tuple[int, Row]:
    """The text around the nearest two mentions, and how far apart they are. Records have only their title."""
    text = document["text"]
    a, b = (list(zip(tie["starts"] or (), tie["ends"] or (), strict=True)) for tie in (ours, theirs))
    if not (a and b):
        return len(text) + 1, {"document": document["id"], "text": document["title"] or _around(text, 0, 0)}
    first, second = min((sorted((x, y)) for x in a[:50] for y in b[:50]), key=lambda pair: pair[1][0] - pair[0][1])
    apart = second[0] - first[1]
    parts = [(first[0], second[1])] if apart < _NEAR else [first, second]
    shown = " ".join(_around(text, *part) for part in parts).replace("… …", "…")
    return apart, {"document": document["id"], "text": shown}


def _around(text: str, start: int, end: int) -> str:
    before, after = text[max(start - _MARGIN, 0) : start], text[end : end + _MARGIN]
    before = "…" + before.partition(" ")[2] if start > _MARGIN else before
    after = after.rpartition(" ")[0] + "…" if end + _MARGIN < len(text) else after
    return " ".join(f"{before}{text[start:end]}{after}".split())
