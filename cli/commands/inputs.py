"""The argument and the option of every command that reads documents."""

from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...graph.errors import InputError

if TYPE_CHECKING:
    from ...disambig.readers import Columns

Inputs = Annotated[
    list[Path],
    typer.Argument(
        metavar="INPUT...",
        help="Files, folders, patterns, archives or tables of documents; - for standard input.",
        show_default=False,
    ),
]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        "-c",
        metavar="FIELD=HEADING",
        help="The column that holds id, text, name, title, url, snippet, entity, authors, venue, year, affiliation, "
        "keywords, orcid, email, born, died, occupation or place, as in text=Story. Repeat it to join columns.",
    ),
]


def named_columns(options: list[str] | None) -> Columns:
    from ...disambig.readers import Columns

    known = [field.name for field in fields(Columns)]
    headings: dict[str, list[str]] = {}
    for option in options or []:
        field, equals, heading = option.partition("=")
        field = field.strip().lower()
        if not equals or field not in known:
            raise InputError(f"--column takes FIELD=HEADING, not {option!r}. The fields: {', '.join(known)}.")
        headings.setdefault(field, []).append(heading.strip())
    return Columns(**{field: given[0] if len(given) == 1 else given for field, given in headings.items()})
