"""Relatedness for a table of title pairs."""

from pathlib import Path

from ...graph.errors import InputError
from ...graph.network.network import Network
from ...graph.support.progress import log
from ...graph.text.folding import words
from ..readers import read_rows

_HEADING_WORDS = frozenset(
    [
        "a",
        "b",
        "1",
        "2",
        "x",
        "y",
        "first",
        "second",
        "left",
        "right",
        "from",
        "to",
        "source",
        "target",
        "title",
        "concept",
        "article",
        "page",
        "entity",
        "term",
        "word",
        "name",
    ]
)


def relate_file(
    path: Path | str, network: Network | None = None, *, cache: bool = True
) -> list[tuple[str, str, float | None]]:
    """The first two cells of each row, and their relatedness: None where a title is unknown."""
    rows = read_rows(Path(path))
    if rows and all(len(row) < 2 for row in rows):
        raise InputError(f"{path} needs two columns of titles, and has one.")
    if rows and _is_header(rows):
        log.info("Taking the first row as a header: %s", ", ".join(rows[0]))
        rows = rows[1:]
    pairs = [(row[0].strip(), row[1].strip() if len(row) > 1 else "") for row in rows]
    values = (network or Network.open()).relate_pairs(pairs, cache=cache)
    if unknown := values.count(None):
        log.info("%d of the %d pairs have a title that is no article of this wiki.", unknown, len(pairs))
    return [(a, b, value) for (a, b), value in zip(pairs, values, strict=True)]


def _is_header(rows: list[list[str]]) -> bool:
    """By its words, or because it has a word where the next row has a score."""
    if all(
        cell and _HEADING_WORDS.issuperset(word.rstrip("12") or word for word in words(cell)) for cell in rows[0][:2]
    ):
        return True
    scores = [any(map(str.isdigit, row[2])) for row in rows[:2] if len(row) > 2 and row[2]]
    return scores == [False, True]
