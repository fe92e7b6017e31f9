"""Argument forms that several commands share."""

import json
from typing import Annotated, Any

import typer

from ...graph.errors import InputError

RunArgument = Annotated[str, typer.Argument(metavar="RUN", help="A saved run's id, from `runs list`, or `last`.")]
LimitOption = Annotated[int, typer.Option(min=1, help="How many to show.")]
OwnMethodOption = Annotated[str | None, typer.Option(help="Only for a run made by your own module:Class.")]
SaveChangeOption = Annotated[bool, typer.Option(help="With --no-save the run stays as it was.")]

KOption = Annotated[int | None, typer.Option("--k", help="The number of entities of a name, if you know it.")]
ThresholdOption = Annotated[float | None, typer.Option(help="Stop merging below this similarity.")]
LinkageOption = Annotated[str, typer.Option(help="average, single or complete.")]
WindowOption = Annotated[int | None, typer.Option(help="Read only so many words on each side of the name.")]
LanguageOption = Annotated[str | None, typer.Option(help="Such as en or bg. Default: judged from the text.")]
SeedOption = Annotated[int, typer.Option(min=0, help="For methods that sample.")]
MethodOptions = Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="A setting of the method.")]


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
