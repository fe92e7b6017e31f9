"""Keeps runs through a change of wiki, with all that the user added to them.

Observations and entities keep the titles of their concepts as properties, from which `MENTIONS` and `SAME_AS` are
drawn again. A link to a concept that the user drew or changed cannot be, so while no wiki has its concept it leads to
an `:AbsentConcept` of that title.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import batched
from typing import Any

from ..server.database import Database, Row
from ..server.schema import RUN_RELATIONSHIPS

_ID = "RETURN elementId(n) AS node"
_PAGE = 500
_LINKS_PAGE = 10_000
_LABELS = ("Run", "Entity", "FormerEntity", "Observation")
_IS_PART = " OR ".join(f"m:{label}" for label in _LABELS)

_IS_USERS = """NOT (startNode(r) = n AND CASE type(r)
  WHEN 'SAME_AS' THEN n:Entity AND coalesce(n.article = m.title, false) AND all(k IN keys(r) WHERE k = 'probability')
  WHEN 'MENTIONS' THEN n:Observation AND size(keys(r)) = 2 AND r.weight IS NOT NULL AND r.text IS NOT NULL
  ELSE false END)"""

_EACH = "UNWIND $nodes AS node MATCH (n) WHERE elementId(n) = node"
_NODES = f"{_EACH} RETURN node, labels(n) AS labels, properties(n) AS properties"
_BETWEEN_PARTS = f"""
{_EACH} MATCH (n)-[r]->(m:Namesakes) WHERE ({_IS_PART}) AND type(r) IN $types
RETURN node, elementId(m) AS other, type(r) AS type, properties(r) AS properties"""
_USERS_LINKS = f"""
{_EACH} MATCH (n)-[r]-(m:Namesakes) WHERE type(r) IN $types AND (m:AbsentConcept OR (m:Concept AND {_IS_USERS}))
RETURN node, m.title AS title, type(r) AS type, startNode(r) = n AS outgoing, properties(r) AS properties"""

_UNLINKED = f"""
{_EACH} AND NOT (n)-[:MENTIONS]->(:Concept:Namesakes) AND n.concepts <> '[]' RETURN node, n.concepts AS concepts"""
_MENTION = """
UNWIND $rows AS row MATCH (o) WHERE elementId(o) = row.node
UNWIND row.mentions AS mention
MATCH (c:Concept:Namesakes {title: mention[0]}) USING INDEX c:Concept(title)
CREATE (o)-[:MENTIONS {weight: mention[1], text: mention[2]}]->(c)"""
_ARTICLE = f"""
{_EACH} MATCH (c:Concept:Namesakes {{title: n.article}}) USING INDEX c:Concept(title)
MERGE (n)-[same:SAME_AS]->(c) SET same.probability = n.article_probability"""
_ABSENT = "MERGE (absent:AbsentConcept:Namesakes {title: title})"


def copy_runs(source: Database, target: Database) -> None:
    """Node for node, so that runs keep their format."""
    copies: dict[str, str] = {}
    for nodes in _pages(source, _LABELS):
        for (labels,), rows in _grouped(source.read(_NODES, nodes=nodes), "labels"):
            quoted = "".join(map(_label, labels))
            made = target.write(f"UNWIND $rows AS row CREATE (n{quoted}) SET n = row.properties {_ID}", rows=rows)
            copies |= {row["node"]: copy["node"] for row, copy in zip(rows, made, strict=True)}
    types = list(RUN_RELATIONSHIPS)
    for nodes in batched(copies, _PAGE, strict=False):
        for (type,), rows in _grouped(source.read(_BETWEEN_PARTS, nodes=nodes, types=types), "type"):
            ends = "MATCH (n) WHERE elementId(n) = row[0] MATCH (m) WHERE elementId(m) = row[1]"
            query = f"UNWIND $rows AS row {ends} CREATE (n)-[r:{type}]->(m) SET r = row[2]"
            for chunk in batched(rows, _LINKS_PAGE, strict=False):
                target.write(query, rows=[(copies[r["node"]], copies[r["other"]], r["properties"]) for r in chunk])
        for (type, outgoing), rows in _grouped(source.read(_USERS_LINKS, nodes=nodes, types=types), "type", "outgoing"):
            start = f"UNWIND $rows AS row MATCH (n) WHERE elementId(n) = row[0] WITH n, row, row[1] AS title {_ABSENT}"
            query = f"{start} CREATE (n){_link('r', type, outgoing)}(absent) SET r = row[2]"
            target.write(query, rows=[(copies[row["node"]], row["title"], row["properties"]) for row in rows])
    relink(target)


def park_users_links(database: Database) -> None:
    for nodes in _pages(database, _LABELS, _LINKS_PAGE):
        found = database.read(_USERS_LINKS, nodes=nodes, types=list(RUN_RELATIONSHIPS))
        for (type, outgoing), rows in _grouped(found, "type", "outgoing"):
            database.write(
                f"{_EACH} MATCH (n){_link('r', type, outgoing)}(m:Concept:Namesakes) WHERE {_IS_USERS} "
                f"WITH n, r, m.title AS title {_ABSENT} "
                f"CREATE (n){_link('parked', type, outgoing)}(absent) SET parked = properties(r) DELETE r",
                nodes=list({row["node"] for row in rows}),
            )


def relink(database: Database) -> None:
    """Draws the links to every concept that the wiki has. It can be repeated after a failure."""
    for nodes in _pages(database, ["Observation"]):
        unlinked = database.read(_UNLINKED, nodes=nodes)
        rows = [{"node": row["node"], "mentions": [c[:3] for c in json.loads(row["concepts"])]} for row in unlinked]
        database.write(_MENTION, rows=rows)
    for nodes in _pages(database, ["Entity"], _LINKS_PAGE):
        database.write(_ARTICLE, nodes=nodes)
    if not database.read("MATCH (absent:AbsentConcept:Namesakes) RETURN absent.title LIMIT 1"):
        return
    for type in RUN_RELATIONSHIPS:
        for outgoing in (True, False):
            database.write(
                f"MATCH (n){_link('parked', type, outgoing)}(absent:AbsentConcept:Namesakes) "
                "MATCH (c:Concept:Namesakes {title: absent.title}) "
                f"MERGE (n){_link('r', type, outgoing)}(c) SET r += properties(parked) DELETE parked"
            )
    database.write("MATCH (absent:AbsentConcept:Namesakes) WHERE NOT (absent)--() DELETE absent")


def _pages(database: Database, labels: Iterable[str], size: int = _PAGE) -> Iterator[tuple[str, ...]]:
    """Element ids."""
    for label in labels:
        rows = database.read(f"MATCH (n:{label}:Namesakes) {_ID}")
        yield from batched((row["node"] for row in rows), size, strict=False)


def _grouped(rows: list[Row], *keys: str) -> Iterable[tuple[tuple[Any, ...], list[Row]]]:
    """Labels and types cannot be parameters, so each combination takes a query of its own."""
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(tuple(row[key]) if isinstance(row[key], list) else row[key] for key in keys)].append(row)
    return groups.items()


def _label(name: str) -> str:
    # Cypher reads \u0060 as a backtick, even between backticks.
    return ":`" + name.replace("`", "``").replace("\\u", "\\u005Cu") + "`"


def _link(variable: str, type: str, outgoing: bool) -> str:
    return f"-[{variable}:{type}]->" if outgoing else f"<-[{variable}:{type}]-"
