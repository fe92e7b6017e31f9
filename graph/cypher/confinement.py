"""Keeps a user's read-only Cypher inside the graph: no files, URLs, administration or plug-ins.

Both the text and Neo4j's plan are checked, since a plan does not list the steps of a subquery that sits inside
an expression. In Cypher 25, such a subquery may hold commands, and a string may hold such an expression.
"""

import re
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from ..errors import QueryError

if TYPE_CHECKING:
    from neo4j import ResultSummary, Session

_HARMLESS_PROCEDURES = frozenset(
    {"db.labels", "db.relationshiptypes", "db.propertykeys"}
    | {"db.schema.visualization", "db.schema.nodetypeproperties", "db.schema.reltypeproperties"}
)
# Neo4j lists these among the user-defined functions. Any other may do anything.
_BUILT_IN_NAMESPACES = frozenset(
    {"date", "datetime", "duration", "localdatetime", "localtime", "point", "time", "vector"}
)
_PLUG_IN_FUNCTIONS = "SHOW USER DEFINED FUNCTIONS YIELD name"
_DEEPEST = 32
_ADMINISTRATION = ("Show", "Administration", "SystemCommand")
_NO_ADMINISTRATION = "Administration commands are not allowed here."

_TOKENS = re.compile(
    r"""
    (?P<comment> //[^\r\n]* | /\*.*?(?:\*/|\Z) )
    | (?P<string> '(?:\\.|[^'\\])*+'? | "(?:\\.|[^"\\])*+"? )
    | `(?P<quoted> (?:``|[^`])*+ )`?
    | [^\W\d]\w* | [!-/:-@\[-^{-~]
    """,
    re.VERBOSE | re.DOTALL,
)
# No keyword is reserved, so `show` may be a variable. It is taken for one only before what can follow a variable.
_AFTER_A_VARIABLE = (
    "and|as|asc|ascending|call|contains|desc|descending|else|end|ends|in|is|limit|match|offset|optional|or|order"
    "|return|skip|starts|then|union|unwind|when|where|with|xor"
)
_SHOWS, _TERMINATES = (re.compile(rf" {word} (?!(?:{_AFTER_A_VARIABLE}) )\w") for word in ("show", "terminate"))
_CALLS = re.compile(r"(?<!\S)call (\w+(?: \. \w+)*+) \(")


def check_text(cypher: str) -> None:
    # Neo4j decodes these before it reads a query, so one could end a string or spell a keyword.
    if "\\u" in cypher:
        raise QueryError("\\u escapes are not allowed here. Type the character itself, or pass it in a parameter.")
    code = _code(cypher)
    # Neo4j's parser is slow on deep nesting, and its timeout does not stop it.
    if max(accumulate((sign in "([{") - (sign in ")]}") for sign in code)) > _DEEPEST:
        raise QueryError(f"The query nests brackets more than {_DEEPEST} deep.")
    if _interpolates(cypher):
        raise QueryError("Interpolated strings are not allowed here. Join the parts with +.")
    if _SHOWS.search(code) or _TERMINATES.search(code):
        raise QueryError(_NO_ADMINISTRATION)
    if " load csv " in code:
        raise QueryError("LOAD CSV is not allowed here.")
    for name in _CALLS.findall(code):
        _check_procedure(name.replace(" ", ""))


def may_terminate(cypher: str) -> bool:
    """Neo4j counts the ending of transactions as reading."""
    decoded = re.sub(r"\\u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), cypher)
    return bool("terminate" in decoded.lower() if _interpolates(decoded) else _TERMINATES.search(_code(decoded)))


def check_plan(session: Session, cypher: str, summary: ResultSummary) -> None:
    operators = _operators(summary.plan)
    if not operators or summary.database == "system" or any(name.startswith(_ADMINISTRATION) for name, _ in operators):
        raise QueryError(_NO_ADMINISTRATION)
    functions = session.run(_PLUG_IN_FUNCTIONS)
    words = set(re.findall(r"\w+", cypher.lower()))
    for name in functions.value():
        parts = re.findall(r"\w+", name.lower())
        if parts[0] not in _BUILT_IN_NAMESPACES and words.issuperset(parts):
            raise QueryError(f"The plug-in function {name} is not allowed here.")
    if summary.database != functions.consume().database:
        raise QueryError("Other databases cannot be used here.")
    # A call that is the whole query needs no brackets, so the text does not show it.
    for name, details in operators:
        if name.startswith("ProcedureCall"):
            _check_procedure(details.partition("(")[0].lower())


def _operators(plan: dict[str, Any] | None) -> list[tuple[str, str]]:
    """The type and the details of each step."""
    steps = [plan] if plan else []
    for step in steps:
        steps += step.get("children", ())
    return [(step["operatorType"], step.get("args", {}).get("Details", "")) for step in steps]


def _check_procedure(name: str) -> None:
    if name not in _HARMLESS_PROCEDURES:
        raise QueryError("Procedures are not allowed here, apart from db.labels, db.schema.* and the like.")


def _interpolates(cypher: str) -> bool:
    strings = (token for token in _TOKENS.finditer(cypher) if token.lastgroup == "string")
    return any("{" in token[0] and cypher.endswith(("s", "S"), 0, token.start()) for token in strings)


def _code(cypher: str) -> str:
    """Its words and signs in lower case, each between spaces, without comments and the contents of strings."""
    tokens = [""]
    for token in _TOKENS.finditer(cypher):
        if token.lastgroup == "quoted":
            tokens.append(re.sub(r"\W", "_", token["quoted"]) or "_")
        elif token.lastgroup != "comment":
            tokens.append("'" if token.lastgroup == "string" else token[0])
    return f"{' '.join(tokens)} ".lower()
