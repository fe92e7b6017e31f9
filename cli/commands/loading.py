import re
from typing import Annotated

import typer

from ...graph.errors import InputError
from ..output.formats import FormatOption, OutputOption, emit

app = typer.Typer()


@app.command()
def load(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="SOURCE...", help="Dump files, a folder of them, or a wiki to download: simplewiki."),
    ],
    replace: Annotated[bool, typer.Option("--replace", help="Replace the loaded wiki. Runs are kept.")] = False,
    date: Annotated[str | None, typer.Option(help="Download the dump of this date, not a recent one.")] = None,
    memory: Annotated[str | None, typer.Option(help="A budget such as 4G. Default: half the machine's.")] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Default: one for each core.")] = None,
    discard_own_data: Annotated[
        bool, typer.Option("--discard-own-data", help="Go ahead though nodes or links that you added are lost.")
    ] = False,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Load a Wikipedia dump into Neo4j."""
    from ...loader import loading

    budget = _bytes(memory) if memory else None
    summary = loading.load(
        sources, replace=replace, date=date, memory=budget, workers=workers, discard_own_data=discard_own_data
    )
    rows = []
    for item, value in vars(summary).items():
        parts = {f"{item}: {key}": part for key, part in value.items()} if isinstance(value, dict) else {item: value}
        rows += [{"item": label, "value": part} for label, part in parts.items()]
    emit(vars(summary), format, output, rows)


def _bytes(size: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) *([MGT])(?:I?B)?", size.strip().upper())
    if not match:
        raise InputError(f"--memory takes a size such as 4G or 1500M, not {size!r}.")
    return int(float(match[1]) * 1024 ** (2 + "MGT".index(match[2]))) or 1
