"""Runs a user's own Cypher."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..errors import NoNetworkError, QueryError, ServerError
from ..server.database import Database, Row
from .confinement import check_plan, check_text, may_terminate

if TYPE_CHECKING:
    from neo4j import Result, Session

_EXPLAIN = "EXPLAIN\n"
_OWN_MODE = re.compile(
    r"\A((?:\s|//[^\r\n]*|/\*.*?\*/|CYPHER\b|[\d.]|\w+\s*=\s*\w+)*+)(?:EXPLAIN|PROFILE)\b", re.IGNORECASE | re.DOTALL
)
_PLACE = re.compile(r"\(line (\d+), column (\d+) \(offset: \d+\)\)")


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
    max_characters: int | None = None,
    timeout: float | None = None,
    references: bool = False,
) -> QueryResult:
    """Read-only unless `write`. If `confined`, it can do nothing but read the graph.

    That is: no `LOAD CSV`, no administration, no other database, and no procedures or plug-in functions
    apart from those that describe the schema. Rows past `max_rows`, or past about `max_characters` of JSON, are left
    out, and the result is then `truncated`. With `references`, the rows name each node and relationship as
    `{"$element": id}`.
    """
    import neo4j

    database = database or Database()
    if database.is_empty() and not write:
        raise NoNetworkError("Nothing is stored yet. Run `namesakes load simplewiki`, or load dump files.")
    if confined:
        check_text(cypher)
    values = dict(parameters or {})
    writes = write and not confined

    def run() -> QueryResult:
        mode = neo4j.WRITE_ACCESS if writes else neo4j.READ_ACCESS
        with database.session(default_access_mode=mode) as session, _explaining(timeout):
            if not writes:
                _check_reads_only(session, cypher, values, confined, timeout)
            result = session.run(neo4j.Query(cypher, timeout=timeout), values)
            return _collect(result, max_rows, max_characters, references)

    if not writes:
        try:
            return run()
        except ServerError as error:
            # After a restart of the server, only using a pooled connection shows that it is dead.
            if not isinstance(error.__cause__, neo4j.exceptions.ServiceUnavailable | neo4j.exceptions.SessionExpired):
                raise
        return run()
    with database.writing():
        try:
            return run()
        finally:
            _outdate_caches(database)


def timed_out(seconds: float) -> QueryError:
    return QueryError(f"The query was stopped after {seconds:g} s. Narrow it, or add a LIMIT.")


def _outdate_caches(database: Database) -> None:
    database.write("MATCH (network:Network:Namesakes) SET network.edits = coalesce(network.edits, 0) + 1")
    if database.managed:
        database.home.note_edit()


def _collect(result: Result, max_rows: int | None, max_characters: int | None, references: bool) -> QueryResult:
    answer = QueryResult(list(result.keys()))
    characters = 0
    for record in result:
        if len(answer.rows) == max_rows:
            answer.truncated = True
            break
        drawn = QueryResult([])
        row = {column: _plain(value, drawn, references) for column, value in zip(answer.columns, record, strict=True)}
        characters += len(repr((row, drawn) if references else row)) if max_characters else 0
        if max_characters and characters > max_characters:
            answer.truncated = True
            break
        answer.rows.append(row)
        answer.nodes |= drawn.nodes
        answer.relationships |= drawn.relationships
    counters = vars(result.consume().counters)
    answer.changes = {name: count for name, count in counters.items() if count and not name.startswith("_")}
    return answer


@contextmanager
def _explaining(timeout: float | None) -> Iterator[None]:
    """Tells a query's own faults from those of the server, which `Database` reports."""
    from neo4j import exceptions

    try:
        yield
    except exceptions.Neo4jError as error:
        code = error.code or ""
        if "TransactionTimedOut" in code and timeout:
            raise timed_out(timeout) from error
        if "Memory" in code or "StackOverFlow" in code:
            raise QueryError("The query needs more memory than Neo4j has. Narrow it, or add a LIMIT.") from error
        if isinstance(error, exceptions.AuthError | exceptions.TransientError):
            raise
        raise QueryError(str(error.message)) from error
    except (OverflowError, UnicodeEncodeError) as error:
        raise QueryError(f"Neo4j cannot take this query or its parameters: {error}") from error


def _check_reads_only(session: Session, cypher: str, values: Row, confined: bool, timeout: float | None) -> None:
    # The driver's read mode is no access control, so Neo4j's own plan decides.
    import neo4j

    statement = _EXPLAIN + _OWN_MODE.sub(r"\1" + " " * len("PROFILE"), cypher)
    try:
        summary = session.run(neo4j.Query(statement, timeout=timeout), values).consume()
    except neo4j.exceptions.CypherSyntaxError as error:
        message = _PLACE.sub(lambda place: f"(line {int(place[1]) - 1}, column {place[2]})", str(error.message))
        raise QueryError(message) from error
    if summary.query_type != "r" or may_terminate(cypher):
        advice = "Only reading is allowed here." if confined else "Add --write to allow that."
        raise QueryError(f"This query could change something. {advice}")
    if confined:
        check_plan(session, cypher, summary)


def _plain(value: Any, answer: QueryResult, references: bool) -> Any:
    from neo4j import graph

    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list):
        return [_plain(item, answer, references) for item in value]
    if isinstance(value, graph.Path):
        steps = [part for step in zip(value.relationships, value.nodes[1:], strict=True) for part in step]
        return _plain([value.start_node, *steps], answer, references)
    if not isinstance(value, dict | graph.Entity):
        return str(value)
    properties = {key: _plain(item, answer, references) for key, item in value.items()}
    if isinstance(value, graph.Node):
        answer.nodes[value.element_id] = {"labels": sorted(value.labels - {"Namesakes"}), "properties": properties}
    elif isinstance(value, graph.Relationship):
        source, target = (node.element_id if node is not None else None for node in value.nodes)
        ends = {"type": value.type, "source": source, "target": target}
        answer.relationships[value.element_id] = ends | {"properties": properties}
    return {"$element": value.element_id} if references and isinstance(value, graph.Entity) else properties
