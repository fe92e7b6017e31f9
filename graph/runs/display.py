"""Counts and lists in words, and a run's entities in a notebook."""

from collections.abc import Sequence
from html import escape

_NAMED = 4
_ROWS = 30


def counted(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def listing(names: Sequence[str]) -> str:
    shown = [*names[:_NAMED], f"{len(names) - _NAMED:,} more"] if len(names) > _NAMED + 1 else list(names)
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def entity_table(caption: str, entities: Sequence[tuple[str, str, str | None, list[str]]]) -> str:
    """From each entity's id, label, article and documents."""

    def row(tag: str, *cells: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    rows = [
        row("td", id, label, article or "", f"{len(ids):,}", listing(ids))
        for id, label, article, ids in entities[:_ROWS]
    ]
    rows += [row("td", "…", f"{len(entities) - _ROWS:,} more", "", "", "")] * (len(entities) > _ROWS)
    head = row("th", "entity", "label", "article", "size", "documents")
    return f"<table><caption>{escape(caption)}</caption><thead>{head}</thead><tbody>{''.join(rows)}</tbody></table>"
