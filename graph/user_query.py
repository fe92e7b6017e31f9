"""Runs a user's own Cypher."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .database import Database, Row
from .errors import NoNetworkError, QueryError

if TYPE_CHECKING:
    from neo4j import Session

_HARMLESS_PROCEDURES = re.compile(
    r"db\.(labels|relationshipTypes|propertyKeys|schema\.(visualization|nodeTypeProperties|relTypeProperties))\("
)
# A function with a dot in its name is either one of these or a plug-in, which may do anything.
_BUILT_IN_NAMESPACES = frozenset(
    {"date", "datetime", "duration", "localdatetime", "localtime", "point", "time", "vector"}
)
_PLUG_IN_FUNCTIONS = "SHOW USER DEFINED FUNCTIONS YIELD name"
_ADMINISTRATION = ("Show", "Terminate", "Administration", "SystemCommand")


@dataclass
class QueryResult:
    """Rows of JSON values: a node or a relationship is its properties, and a path is a list of both.

    `nodes` and `relationships` hold those that occur in the rows, by element id, for drawing.
    """

    columns: list[str]
    rows: list[Row] = field(default_factory=list)
    truncated: bool = False
    nodes: dict[str, Row] = field(default_factory=dict)
    relationships: dict[str, Row] = field(default_factory=dict)
    changes: dict[str, int] = field(default_factory=dict)


def query(
    cypher: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    database: Database | None = None,
    write: bool = False,
    confined: bool = False,
    max_rows: int | None = None,
    timeout: float | None = None,
) -> QueryResult:
    """Read-only unless `write`. If `confined`, it can do nothing but read the graph.

    That is: no `LOAD CSV`, no administration, no other database, and no procedures or plug-in functions
    apart from those that describe the schema.
    """
    import neo4j

    database = database or Database()
    if database.is_empty() and not write:
        raise NoNetworkError("Nothing is stored yet. Run `namesakes load simplewiki`, or load dump files.")
    values = dict(parameters or {})
    if write and not confined:
        with database.writing():
            try:
                with database.session() as session:
                    return _run(session, cypher, values, max_rows, timeout)
            finally:
                _outdate_caches(database)
    with database.session(default_access_mode=neo4j.READ_ACCESS) as session:
        _check_reads_only(session, cypher, values, confined, timeout)
        return _run(session, cypher, values, max_rows, timeout)


def _outdate_caches(database: Database) -> None:
    database.write("MATCH (network:Network:Namesakes) SET network.edits = coalesce(network.edits, 0) + 1")
    if database.managed:
        database.home.note_edit()


def _run(session: "Session", cypher: str, values: Row, max_rows: int | None, timeout: float | None) -> QueryResult:
    import neo4j

    try:
        result = session.run(neo4j.Query(cypher, timeout=timeout), values)
        answer = QueryResult(list(result.keys()))
        for record in result:
            if len(answer.rows) == max_rows:
                answer.truncated = True
                break
            answer.rows.append({column: _plain(value, answer) for column, value in record.items()})
        counters = vars(result.consume().counters)
    except neo4j.exceptions.ClientError as error:
        raise _explained(error, timeout) from error
    answer.changes = {name: count for name, count in counters.items() if count and not name.startswith("_")}
    return answer


def _explained(error: Any, timeout: float | None) -> Exception:
    if "TransactionTimedOut" in error.code:
        return QueryError(f"The query was stopped after {timeout or 0:g} s. Narrow it, or add a LIMIT.")
    return QueryError(str(error.message))


def _check_reads_only(session: "Session", cypher: str, values: Row, confined: bool, timeout: float | None) -> None:
    # The driver's read mode is no access control, so Neo4j's own plan decides.
    import neo4j

    statement = re.sub(r"^\s*(EXPLAIN|PROFILE)\b", "", cypher, flags=re.IGNORECASE)
    try:
        summary = session.run(neo4j.Query(f"EXPLAIN {statement}", timeout=timeout), values).consume()
    except neo4j.exceptions.ClientError as error:
        raise QueryError(str(error.message).replace("EXPLAIN ", " " * 8, 1)) from error
    operators = list(_operators(summary.plan)) if summary.plan else []
    names = [operator["operatorType"] for operator in operators]
    if summary.query_type != "r" or any(name.startswith("Terminate") for name in names):
        advice = "Only reading is allowed here." if confined else "Add --write to allow that."
        raise QueryError(f"This query could change something. {advice}")
    if not confined:
        return
    if not names or summary.database == "system" or any(name.startswith(_ADMINISTRATION) for name in names):
        raise QueryError("Administration commands are not allowed here.")
    if summary.database != session.run("RETURN 1").consume().database:
        raise QueryError("Other databases cannot be used here.")
    for name, operator in zip(names, operators, strict=True):
        if name.startswith("LoadCSV"):
            raise QueryError("LOAD CSV is not allowed here.")
        if name.startswith("ProcedureCall") and not _HARMLESS_PROCEDURES.match(operator["args"]["Details"]):
            raise QueryError("Procedures are not allowed here, apart from db.labels, db.schema.* and the like.")
    _check_no_plug_ins(session, cypher)


def _check_no_plug_ins(session: "Session", cypher: str) -> None:
    # A plan may abbreviate its expressions, so the text is searched, as Neo4j reads it: escapes decoded.
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), cypher).casefold()
    words = set(re.findall(r"\w+", text))
    for name in session.run(_PLUG_IN_FUNCTIONS).value():
        parts = re.findall(r"\w+", name.casefold())
        if parts[0] not in _BUILT_IN_NAMESPACES and words.issuperset(parts):
            raise QueryError(f"The plug-in function {name} is not allowed here.")


def _operators(plan: Row) -> Iterator[Row]:
    yield plan
    for child in plan.get("children", ()):
        yield from _operators(child)


def _plain(value: Any, answer: QueryResult) -> Any:
    from neo4j import graph

    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list):
        return [_plain(item, answer) for item in value]
    if isinstance(value, graph.Path):
        steps = [part for step in zip(value.relationships, value.nodes[1:], strict=True) for part in step]
        return _plain([value.start_node, *steps], answer)
    if not isinstance(value, dict | graph.Entity):
        return str(value)
    properties = {key: _plain(item, answer) for key, item in value.items()}
    if isinstance(value, graph.Node):
        answer.nodes[value.element_id] = {"labels": sorted(value.labels - {"Namesakes"}), "properties": properties}
    elif isinstance(value, graph.Relationship):
        source, target = (node.element_id if node is not None else None for node in value.nodes)
        ends = {"type": value.type, "source": source, "target": target}
        answer.relationships[value.element_id] = ends | {"properties": properties}
    return properties
