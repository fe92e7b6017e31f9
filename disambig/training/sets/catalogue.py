"""A library's catalogue, drawn from the books that Wikipedia cites: several authors are given one name.

Among citations a full name almost always means one person. A book's subjects are the articles that cite it.
"""

import bz2
import html
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from ....graph.text.folding import fold, words
from ...document import Document
from ...evaluation.corpora import LabelledName

_NAMES = 160
_PAGE = re.compile(r"<title>([^<]*)</title>.*?<text[^>]*>([^<]*)<", re.DOTALL)
_BOOK = re.compile(r"\{\{\s*[Cc]ite book\s*\|([^{}]*)\}\}")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_MARKUP = re.compile(r"''+|<[^>]*>")
_YEAR = re.compile(r"\b(1[5-9]|20)\d\d\b")
_GIVEN_NAME = re.compile(r"[^\W\d]{3}")
_SHELVES = (range(1, 2), range(2, 4), range(4, 999))
"""Authors by how many books they have."""
_BEARERS = (1, 1, 2, 2, 2, 3, 3, 4, 5, 7, 10, 16)

Book = dict[str, str]


def cited_books(parts: Iterable[Path]) -> dict[str, list[Book]]:
    """Each author's distinct books."""
    books: dict[str, dict[str, Book]] = defaultdict(dict)
    for part in parts:
        for article, text in _PAGE.findall(bz2.decompress(part.read_bytes()).decode()):
            for author, book in _citations(text):
                known = books[author].setdefault(" ".join(words(book["title"].partition(":")[0])[:5]), book)
                if (subject := html.unescape(article)) not in known["keywords"] and known["keywords"].count(";") < 3:
                    known["keywords"] += f"{subject}; "
    return {author: list(found.values()) for author, found in books.items()}


def _citations(text: str) -> Iterator[tuple[str, Book]]:
    for template in _BOOK.findall(text):
        plain = _MARKUP.sub("", _LINK.sub(r"\1", html.unescape(html.unescape(template))))
        said = {
            key.strip().rstrip("1"): value.strip() for key, _, value in (p.partition("=") for p in plain.split("|"))
        }
        year = _YEAR.search(said.get("year") or said.get("date") or "")
        # The title beside a chapter is its editor's.
        if (
            said.get("last")
            and said.get("title")
            and _GIVEN_NAME.match(said.get("first", ""))
            and "chapter" not in said
        ):
            book = {"title": said["title"], "venue": said.get("publisher", ""), "year": year[0] if year else ""}
            yield fold(f"{said['first']} {said['last']}"), book | {"keywords": ""}


def catalogue_set(books: dict[str, list[Book]]) -> list[LabelledName]:
    """No author is under two of the names."""
    rng = random.Random(0)
    shelves = [[author for author in sorted(books) if len(books[author]) in sizes] for sizes in _SHELVES]
    for shelf in shelves:
        rng.shuffle(shelf)
    names = []
    for _ in range(_NAMES):
        chosen = [shelves[2], *rng.choices(shelves, (5, 4, 1), k=rng.choice(_BEARERS) - 1)]
        authors = [(shelf or shelves[1]).pop() for shelf in chosen]
        name = LabelledName(authors[0].title(), [], {})
        shelved = [(author, book) for author in authors for book in books[author]]
        for at, (author, book) in enumerate(shelved):
            fields = {heading: value for heading, value in book.items() if heading != "title"}
            name.documents.append(Document(str(at), "", name.name, book["title"], fields=fields))
            name.gold[str(at)] = frozenset([author])
        names.append(name)
    return names
