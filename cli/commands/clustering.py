import re
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...disambig.methods import METHODS
from ...graph.errors import InputError
from ...graph.support.progress import task
from ..output.formats import FormatOption, OutputOption, check_writable, destination
from ..output.runs import emit_summaries, summary
from ..output.terminal import say
from .arguments import (
    KOption,
    LanguageOption,
    LinkageOption,
    MethodOptions,
    OwnMethodOption,
    RunArgument,
    SaveChangeOption,
    SeedOption,
    ThresholdOption,
    WindowOption,
    assignments,
)
from .inputs import ColumnOption, Inputs, named_columns

if TYPE_CHECKING:
    from ...graph.runs.model import Run

app = typer.Typer()
SaveOption = Annotated[bool | None, typer.Option(help="Default: save where a wiki is loaded.", show_default=False)]
_RUNS_NAMED = 5


class ClusterFormat(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    weps = "weps"


@app.command()
def cluster(
    inputs: Inputs,
    name: Annotated[str | None, typer.Option(help="The ambiguous name. Default: each document's `name`.")] = None,
    folder_names: Annotated[
        bool, typer.Option("--folder-names", help="Each subfolder of INPUT holds one name's files, and is named so.")
    ] = False,
    method: Annotated[str, typer.Option(help=f"{', '.join(METHODS)}, or your own module:Class.")] = "auto",
    k: KOption = None,
    threshold: ThresholdOption = None,
    linkage: LinkageOption = "average",
    window: WindowOption = None,
    language: LanguageOption = None,
    seed: SeedOption = 0,
    option: MethodOptions = None,
    column: ColumnOption = None,
    save: SaveOption = None,
    report: Annotated[Path | None, typer.Option(help="Also write an HTML report that opens offline.")] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes for many names. Default: all cores.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Use this Dask cluster.")] = None,
    format: Annotated[
        ClusterFormat | None, typer.Option(case_sensitive=False, help="weps for several names needs -o FOLDER.")
    ] = None,
    output: OutputOption = None,
) -> None:
    """Group documents by the person, company or place that they mean."""
    from ...disambig.clustering import SomeNamesFailedError, iter_cluster
    from ...disambig.parallel.jobs import Failure
    from ...disambig.settings import Settings

    check_writable(report)
    if not (format == ClusterFormat.weps and output and output.is_dir()):
        check_writable(output)
    settings = vars(Settings(k, threshold, linkage, window, language, seed, assignments(option)))
    outcomes = iter_cluster(
        inputs, name, method, columns=named_columns(column), folder_names=folder_names, save=save,
        workers=workers, scheduler=scheduler, **settings,
    )  # fmt: skip
    summaries, failures, whole_runs = [], [], []
    with task("Clustering") as advance:
        for outcome in outcomes:
            advance(1)
            if isinstance(outcome, Failure):
                failures.append(outcome)
                continue
            summaries.append(summary(outcome))
            if len(summaries) <= _RUNS_NAMED:
                _announce(outcome)
            if report or format == ClusterFormat.weps:
                whole_runs.append(outcome)
    if len(summaries) > _RUNS_NAMED:
        say(f"... and {len(summaries) - _RUNS_NAMED:,} more names.")
    if format == ClusterFormat.weps:
        _write_weps(whole_runs, output)
    else:
        emit_summaries(summaries, format, output)
    if report:
        from ..output.report import write_report

        with destination(report) as stream:
            write_report(whole_runs, stream)
    if failures:
        raise SomeNamesFailedError(failures)


@app.command()
def assign(
    run: RunArgument,
    inputs: Inputs,
    method: OwnMethodOption = None,
    save: SaveChangeOption = True,
    column: ColumnOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Place new documents in a saved run's entities, or in new ones."""
    from ...disambig import clustering

    check_writable(output)
    emit_summaries(
        [summary(clustering.assign(run, inputs, columns=named_columns(column), method=method, save=save))],
        format,
        output,
    )


def _announce(run: "Run") -> None:
    saved = f"Saved as run {run.id}." if run.revision else "Not saved."
    evidence = f" Evidence: {', '.join(run.details.evidence)}." if run.details.evidence else ""
    documents = "1 document" if len(run.observations) == 1 else f"{len(run.observations):,} documents"
    entities = "1 entity" if len(run.entities) == 1 else f"{len(run.entities):,} entities"
    say(f"{run.name}: {documents}, {entities}. {saved}{evidence}")


def _write_weps(runs: "list[Run]", output: Path | None) -> None:
    """The official scorer reads a folder with a file for each name."""
    from ...disambig.evaluation.weps import write_weps

    into_folder = output is not None and (len(runs) > 1 or output.is_dir())
    if len(runs) > 1 and not into_folder:
        raise InputError("The weps format holds one name in a file. For several names, add -o FOLDER.")
    for run in runs:
        path = output
        if output and into_folder:
            output.mkdir(exist_ok=True)
            path = output / (re.sub(r"[^\w'-]+", "_", run.name) + ".xml")
        with destination(path) as stream:
            write_weps(run, stream)
