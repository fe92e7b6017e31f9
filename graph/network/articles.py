"""What the wiki says about a concept, beyond its links."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..server.database import Database, Row

_MOST_CATEGORIES = 60
_ARTICLES = """
UNWIND $ids AS id
MATCH (c:Concept:Namesakes {id: id})
RETURN id, c.title AS title, coalesce(c.summary, '') AS summary, c.opening AS opening, c.kind AS kind,
       c.born AS born, c.died AS died, c.wikidata AS wikidata,
       COLLECT { MATCH (c)-[:IN_CATEGORY]->(k) RETURN k.title ORDER BY k.title LIMIT $limit } AS categories"""


class Article(NamedTuple):
    id: int
    title: str
    summary: str
    """The first sentence; empty if the page has no prose."""
    categories: list[str]
    opening: str = ""
    """Up to 1,000 characters of the paragraphs before the first heading, with their brackets."""
    kind: Literal["person", "organisation", "place"] | None = None
    born: int | None = None
    died: int | None = None
    wikidata: str | None = None


class Anchor(NamedTuple):
    start: int
    end: int
    target: str
    """The title as the link gives it, which may be that of a redirect or of no page."""


class Paragraph(NamedTuple):
    text: str
    links: list[Anchor]


class ArticleText(NamedTuple):
    """A whole article, as `loader.paragraphs` reads it from a dump. The network keeps only its opening."""

    id: int
    title: str
    categories: list[str]
    paragraphs: list[Paragraph]
    subject: Anchor | None
    """The bold phrase of the first paragraph, as a link to the article itself."""


def read_articles(database: Database, ids: Sequence[int]) -> dict[int, Article]:
    """By page id, in one query."""
    rows = database.read(_ARTICLES, ids=list(ids), limit=_MOST_CATEGORIES)
    if unread := [row for row in rows if row["opening"] is None and row["summary"]]:
        _fill_in_subjects(unread)
    return {row["id"]: Article(**row | {"opening": row["opening"] or row["summary"]}) for row in rows}


def _fill_in_subjects(rows: list[Row]) -> None:
    """A network that was loaded without openings has only summaries and categories to go by."""
    import pyarrow as pa

    from .subjects import subjects_of

    categories = pa.array([row["categories"] for row in rows], pa.list_(pa.string()))
    subjects = pa.table(subjects_of(pa.array([row["summary"] for row in rows]), categories))
    for row, subject in zip(rows, subjects.to_pylist(), strict=True):
        row.update(subject)
