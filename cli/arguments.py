"""Argument forms that several commands share."""

import json
from typing import Annotated, Any

import typer

from ..graph.errors import InputError

RunArgument = Annotated[str, typer.Argument(metavar="RUN", help="A saved run's id, from `runs list`, or `last`.")]
LimitOption = Annotated[int, typer.Option(min=1, help="How many to show.")]


def assignments(pairs: list[str] | None) -> dict[str, Any]:
    """KEY=VALUE pairs. A value that is JSON is read as JSON, and any other as text."""
    values = {}
    for pair in pairs or ():
        key, equals, text = pair.partition("=")
        if not (key and equals):
            raise InputError(f"Expected KEY=VALUE, not {pair!r}.")
        try:
            values[key] = json.loads(text, parse_constant=str)
        except ValueError:
            values[key] = text
    return values
