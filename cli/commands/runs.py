from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...graph.errors import InputError
from ..output.formats import FormatOption, OutputOption, check_writable, destination, emit
from ..output.runs import RunFormatOption, check_printable, emit_runs
from ..output.terminal import say
from .arguments import RunArgument

app = typer.Typer(help="Saved runs.", no_args_is_help=True)


class ExportFormat(StrEnum):
    json = "json"
    csv = "csv"
    xlsx = "xlsx"
    graphml = "graphml"
    weps = "weps"
    html = "html"


@app.command("list")
def list_runs(format: FormatOption = None, output: OutputOption = None) -> None:
    """List them, newest first."""
    from ...graph.runs.store import RunStore

    rows = [vars(run) for run in RunStore().summaries()]
    emit(rows, format, output, columns=("id", "name", "method", "created", "documents", "entities"))


@app.command()
def show(run: RunArgument, format: RunFormatOption = None, output: OutputOption = None) -> None:
    """Show a run's entities, as `cluster` did."""
    from ...graph.runs.store import RunStore

    check_printable(format, output)
    emit_runs([RunStore().get(run)], format, output)


@app.command()
def export(
    run: RunArgument,
    entity: Annotated[
        str | None, typer.Option(help="Write a dossier of this entity alone: who it is, its facts and its documents.")
    ] = None,
    format: Annotated[
        ExportFormat | None, typer.Option(case_sensitive=False, help="Default: by the ending of -o, else json.")
    ] = None,
    output: OutputOption = None,
) -> None:
    """Write a run out. JSON holds all of it, texts too, and `runs import` reads it back."""
    from ...disambig.results.dossier import narrowed
    from ...graph.runs.store import RunStore
    from ..output.exports import write_run
    from ..output.report import write_report

    ending = output.suffix.lower().lstrip(".") if output else ""
    chosen = format or (ending if ending in ExportFormat.__members__ else "json")
    check_writable(output)
    check_printable(chosen, output)
    found = RunStore().part(run, [entity]) if entity else RunStore().get(run)
    if chosen == ExportFormat.xlsx:
        emit_runs([narrowed(found, entity) if entity else found], chosen, output)
        return
    with destination(output) as stream:
        if chosen == ExportFormat.html and not entity:
            write_report([found], stream)
        else:
            write_run(found, chosen, stream, entity)


@app.command("import")
def import_run(file: Annotated[Path, typer.Argument(help="From `runs export`.")]) -> None:
    """Save an exported run here, under the id that it had."""
    import json

    from ...disambig.results.reopening import check_settings
    from ...graph.runs.model import Run
    from ...graph.runs.store import RunStore

    try:
        run = Run.from_dict(json.loads(file.read_bytes()))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not an exported run: it is not JSON ({error}).") from error
    check_settings(run)
    RunStore().add(run)
    say(f"Imported run {run.id} ({run.name}: {run.contents}).")


@app.command()
def delete(runs: Annotated[list[str], typer.Argument(metavar="RUN...")]) -> None:
    """Delete runs, with their documents and corrections."""
    from ...graph.runs.store import RunStore

    store = RunStore()
    for run in runs:
        store.delete(run)
        say(f"Deleted run {run}.")
