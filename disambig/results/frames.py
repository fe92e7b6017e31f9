"""A run as rows: the user's own table, with the answers beside it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ...graph.errors import NamesakesError
from ...graph.runs.model import Observation, Run, Tie

if TYPE_CHECKING:
    import pandas

COLUMNS = (
    "run",
    "name",
    "id",
    "entity",
    "label",
    "article",
    "confidence",
    "flags",
    "set_aside",
    "title",
    "url",
    "passage",
)

_AROUND_MENTION = 120


def document_rows(run: Run) -> Iterator[dict[str, Any]]:
    """In the order of the input: one for each entity of each document, or one without an entity if it is set aside."""
    placements = run.placements()
    headings = _own_headings(heading for observation in run.observations for heading in observation.fields)
    for seen in run.observations:
        row = dict.fromkeys(COLUMNS) | {"run": run.id, "name": run.name, "id": seen.id, "flags": list(seen.flags)}
        row |= {"set_aside": seen.set_aside, "title": seen.title, "url": seen.url}
        row |= {headings[heading]: value for heading, value in seen.fields.items()}
        if not placements[seen.id]:
            yield row
        for entity, tie in {entity.id: (entity, tie) for entity, tie in placements[seen.id]}.values():
            placement = {"entity": entity.id, "label": entity.label, "article": entity.article}
            yield row | placement | {"confidence": tie.confidence, "passage": passage_of(seen, tie)}


def columns_of(rows: Sequence[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys([*COLUMNS, *(column for row in rows for column in row)]))


def passage_of(observation: Observation, tie: Tie) -> str | None:
    """Whole words around the first of the bearer's longest mentions."""
    if not tie.spans:
        return None
    text, (start, end) = observation.text, max(tie.spans, key=lambda span: span[1] - span[0])
    before, after = text[max(start - _AROUND_MENTION, 0) : start], text[end : end + _AROUND_MENTION]
    if start > _AROUND_MENTION:
        before = "…" + before.split(" ", 1)[-1]
    if end + _AROUND_MENTION < len(text):
        after = after.rsplit(" ", 1)[0] + "…"
    return " ".join((before.rpartition("\n\n")[2] + text[start:end] + after.partition("\n\n")[0]).split())


def to_frame(runs: Run | Iterable[Run]) -> pandas.DataFrame:
    """The `document_rows` of each run. `flags` holds lists."""
    try:
        import pandas
    except ImportError as error:
        raise NamesakesError("A data frame needs pandas. Run `pip install pandas`.") from error

    rows = [row for run in ([runs] if isinstance(runs, Run) else runs) for row in document_rows(run)]
    columns = columns_of(rows)
    columns.insert(columns.index("flags"), columns.pop(columns.index("article")))
    return pandas.DataFrame(rows, columns=columns)


def _own_headings(headings: Iterable[str]) -> dict[str, str]:
    """A heading of the user's that is also one of ours is marked as theirs."""
    given, ours = dict.fromkeys(headings), {}
    for heading in given:
        ours[heading] = heading
        while ours[heading] in COLUMNS or (ours[heading] != heading and ours[heading] in given):
            ours[heading] += " (input)"
    return ours
