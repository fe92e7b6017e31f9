"""What the wiki says about a concept, beyond its links."""

from collections.abc import Sequence
from typing import NamedTuple

from ..server.database import Database

_MOST_CATEGORIES = 60

_ARTICLES = """
UNWIND $ids AS id
MATCH (c:Concept:Namesakes {id: id})
RETURN id, c.title AS title, coalesce(c.summary, '') AS summary,
       COLLECT { MATCH (c)-[:IN_CATEGORY]->(k) RETURN k.title ORDER BY k.title LIMIT $limit } AS categories"""


class Article(NamedTuple):
    id: int
    title: str
    summary: str
    """The first sentence; empty if the page has no prose."""
    categories: list[str]


def read_articles(database: Database, ids: Sequence[int]) -> dict[int, Article]:
    """By page id, in one query."""
    return {row["id"]: Article(**row) for row in database.read(_ARTICLES, ids=list(ids), limit=_MOST_CATEGORIES)}
