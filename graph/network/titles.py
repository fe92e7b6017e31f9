"""From what a user typed to a concept: through redirects and letter case, with suggestions."""

import difflib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import UnknownTitleError
from ..server.database import Database, Row
from ..text.folding import fold
from .queries import FIELDS
from .searching import best_matches

_SUGGESTIONS = 5
_TITLES_AT_ONCE = 5_000
_LONGEST_TITLE = 1_000
_SELDOM_UNFINISHED = 0.02
"""Unlike the text in a search box, a title that was given is more often mistyped than cut short."""


@dataclass(frozen=True)
class Concept:
    id: int
    title: str
    inlinks: int
    summary: str | None = None
    excluded: str | None = None
    """Why it is never recognised in a document."""


_PAGES = f"""
UNWIND $keys AS key
CALL {{
  WITH key MATCH (page:Concept:Namesakes {{folded: key}}) RETURN page, page AS target
  UNION ALL WITH key MATCH (page:Disambiguation:Namesakes {{folded: key}}) RETURN page, page AS target
  UNION ALL WITH key MATCH (page:Redirect:Namesakes {{folded: key}})-[:REDIRECTS_TO]->(target) RETURN page, target
}}
RETURN key, page.title AS title, target:Concept AS is_concept, target {FIELDS} AS target"""

_MEANINGS = """
MATCH (:Disambiguation:Namesakes {title: $title})-[:MAY_REFER_TO]->(c:Concept)
RETURN c.title AS title ORDER BY c.folded CONTAINS $key DESC, c.inlinks DESC, title LIMIT $limit"""


def find(database: Database, titles: Sequence[str]) -> list[Concept | None]:
    """None for an unknown title or a disambiguation page."""
    pages = _pages(database, titles)
    return [Concept(**page["target"]) if page and page["is_concept"] else None for page in pages]


def resolve(database: Database, title: str) -> Concept:
    [page] = _pages(database, [title])
    if page is None:
        raise UnknownTitleError(f"The loaded wiki has no article {title!r}.", _similar(database, title))
    if not page["is_concept"]:
        meanings = database.read(_MEANINGS, title=page["target"]["title"], key=fold(title), limit=2 * _SUGGESTIONS)
        raise UnknownTitleError(f"{title!r} is a disambiguation page.", [row["title"] for row in meanings])
    return Concept(**page["target"])


def search(database: Database, text: str, limit: int, offset: int = 0, unfinished: float = 1) -> list[Concept]:
    key = fold(text[:_LONGEST_TITLE])
    return [Concept(**row) for row in best_matches(database, key, limit, offset, unfinished)] if key else []


def _pages(database: Database, titles: Sequence[str]) -> list[Row | None]:
    typed = [" ".join(unicodedata.normalize("NFC", t[:_LONGEST_TITLE]).replace("_", " ").split()) for t in titles]
    keys = sorted({fold(title) for title in typed})
    pages: dict[str, list[Row]] = {key: [] for key in keys}
    for start in range(0, len(keys), _TITLES_AT_ONCE):
        for page in database.read(_PAGES, keys=keys[start : start + _TITLES_AT_ONCE]):
            pages[page["key"]].append(page)
    return [_best(title, pages[fold(title)]) for title in typed]


def _best(title: str, pages: list[Row]) -> Row | None:
    """The exact title, else one that differs in its first letter, else in letter case alone.

    Other differences are no match: C++ is not C.
    """

    def closeness(page: Row) -> tuple[bool, bool, int]:
        return page["title"] == title, page["title"][1:] == title[1:], page["target"]["inlinks"] or 0

    return max((page for page in pages if page["title"].casefold() == title.casefold()), key=closeness, default=None)


def _similar(database: Database, title: str) -> list[str]:
    key = fold(title[:_LONGEST_TITLE])
    if found := search(database, key, _SUGGESTIONS, unfinished=_SELDOM_UNFINISHED):
        return [concept.title for concept in found]
    starts = {key[:length] for length in (2, 4, len(key) // 2, len(key) * 3 // 4)}
    nearby = [concept for start in starts for concept in search(database, start, 300)]
    most_linked = {fold(concept.title): concept.title for concept in sorted(nearby, key=lambda each: each.inlinks)}
    return [most_linked[close] for close in difflib.get_close_matches(key, most_linked, _SUGGESTIONS, 0.7)]
