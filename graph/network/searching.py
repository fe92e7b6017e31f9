"""Finds concepts by the start of a title or by a phrase, forgiving one typing mistake.

It only seeks in Neo4j's indexes, so the time grows with the length of the text and hardly with the size of the wiki.
"""

import string

from ..server.database import Database, Row
from ..text.folding import MAX_WORDS, fold
from .queries import FIELDS

_CORRECTED_LENGTHS = range(3, 120)
_DOUBT = 0.2
"""Scales the weight of what is found only by assuming a mistake."""
# The first and last letters of Latin, Greek, Cyrillic, Armenian, Hebrew, Arabic, Devanagari and Georgian.
_SCRIPTS = ("az", "αω", "аџ", "աֆ", "\u05d0\u05ea", "\u0621\u064a", "\u0901\u094d", "აჰ")

# Each branch reads a bounded stretch of an index, so a single letter is as quick as a whole title.
_STARTING = """
MATCH (c:Concept) WHERE c.folded STARTS WITH $key
WITH c ORDER BY c.folded LIMIT $scan RETURN c, $unfinished * (c.inlinks + 1) AS weight
UNION ALL MATCH (r:Redirect) WHERE r.folded STARTS WITH $key
WITH r ORDER BY r.folded LIMIT $scan / 4 MATCH (r)-[:REDIRECTS_TO]->(c:Concept)
RETURN c, $unfinished * c.inlinks / 4.0 AS weight
UNION ALL MATCH (:SurfaceForm {text: $key})-[means:MEANS]->(c) RETURN c, toFloat(means.count) AS weight"""


def _mistyped(label: str, key: str, then: str) -> str:
    """Looks up every text that is one mistake away. A mistake can only follow a start that some text has."""
    return f"""
UNWIND $places AS at WITH left($key, at) AS head, substring($key, at) AS tail
WHERE EXISTS {{ MATCH (n:{label}) USING INDEX n:{label}({key}) WHERE n.{key} STARTS WITH head }}
WITH head, tail, substring(tail, 1) AS rest
UNWIND [rest, left(rest, 1) + left(tail, 1) + substring(rest, 1)]
  + [letter IN $letters | letter + rest] + [letter IN $letters | letter + tail] AS ending
WITH head + ending AS text MATCH (n:{label} {{{key}: text}}) {then}"""


# Every title and redirect of up to eight words is a surface form.
_NEAR_FORM = _mistyped(
    "SurfaceForm",
    "text",
    """MATCH (n)-[means:MEANS]->(c)
    RETURN c, $doubt * CASE c.folded WHEN text THEN c.inlinks + 1 ELSE means.count / 50.0 END AS weight""",
)
_NEAR_TITLE = _mistyped("Concept", "folded", "RETURN n AS c, $doubt * (n.inlinks + 1) AS weight")
_RANKED = f"""
WITH c, max(weight) AS weight WHERE c:Namesakes
WITH c ORDER BY c.folded = $key DESC, weight DESC, c.title SKIP $offset LIMIT $limit
RETURN c {FIELDS} AS concept"""


def best_matches(database: Database, key: str, limit: int, offset: int, unfinished: float) -> list[Row]:
    """Concepts for a folded text: the one of that title, then the most linked.

    `unfinished` scales the weight of the titles that only start with it.
    """
    near = _NEAR_FORM if key.count(" ") + 1 < MAX_WORDS else _NEAR_TITLE
    places = range(len(key) + 1 if len(key) in _CORRECTED_LENGTHS else 0)
    asked = {"key": key, "places": list(places), "letters": _alphabet(key), "doubt": _DOUBT, "unfinished": unfinished}
    query = f"CALL {{ {_STARTING} UNION ALL {near} }} {_RANKED}"
    return [row["concept"] for row in database.read(query, scan=1_000, offset=offset, limit=limit, **asked)]


def _alphabet(key: str) -> list[str]:
    """Folded letters of the scripts that `key` is written in. Chinese, Japanese and Korean have too many."""
    letters = {" ", *string.digits, *key}
    for script in _SCRIPTS:
        if any(script[0] <= letter <= script[-1] for letter in key):
            letters.update(fold(letter) for letter in map(chr, range(ord(script[0]), ord(script[-1]) + 1)))
    return sorted(letters - {""})
