from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...disambig.methods import METHODS
from ...graph.errors import InputError
from ...graph.support.progress import task
from ..output.formats import OutputOption, check_writable, destination
from ..output.runs import RunFormatOption, check_printable, emit_runs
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
    from ...disambig.parallel.jobs import Failure
    from ...graph.runs.model import Run

app = typer.Typer()
ReportOption = Annotated[Path | None, typer.Option(help="Also write an HTML report that opens offline.")]
WorkersOption = Annotated[int | None, typer.Option(min=1, help="Processes for many names. Default: all cores.")]
SchedulerOption = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Use this Dask cluster.")]
SaveOption = Annotated[bool | None, typer.Option(help="Default: save where a wiki is loaded.", show_default=False)]
_RUNS_NAMED = 5


class ClusterFormat(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    xlsx = "xlsx"
    weps = "weps"


@app.command()
def cluster(
    inputs: Inputs,
    name: Annotated[
        str | None,
        typer.Option(help="The name to search for. Documents without it are set aside. Default: each one's `name`."),
    ] = None,
    alias: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name to search for. May be repeated.")
    ] = None,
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
    report: ReportOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    format: Annotated[
        ClusterFormat | None, typer.Option(case_sensitive=False, help="weps for several names needs -o FOLDER.")
    ] = None,
    output: OutputOption = None,
) -> None:
    """Group documents by the person, company or place that they mean."""
    from ...disambig.clustering import SomeNamesFailedError, iter_cluster
    from ...disambig.settings import Settings

    settings = Settings(k, threshold, linkage, window, language, seed, assignments(option))
    read = [*inputs, *(Path(value) for value in settings.options.values() if isinstance(value, str) and value)]
    check_report(report, output, read)
    if not (format == ClusterFormat.weps and output and output.is_dir()):
        check_writable(output, read)
    check_printable(format, output)
    outcomes = iter_cluster(
        inputs, name, method, aliases=alias or (), columns=named_columns(column), folder_names=folder_names,
        save=save, workers=workers, scheduler=scheduler, **vars(settings),
    )  # fmt: skip
    failures: list[Failure] = []
    runs: Iterable[Run] = _announced(outcomes, failures)
    whole_runs = []
    if report or format == ClusterFormat.weps:
        runs = whole_runs = list(runs)
    if format == ClusterFormat.weps:
        _write_weps(whole_runs, output, read)
    else:
        emit_runs(runs, format, output)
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
    format: RunFormatOption = None,
    output: OutputOption = None,
) -> None:
    """Place new documents in a saved run's entities, or in new ones. Those that it has are skipped."""
    from ...disambig import clustering

    check_writable(output, inputs)
    check_printable(format, output)
    larger = clustering.assign(run, inputs, columns=named_columns(column), method=method, save=save)
    emit_runs([larger], format, output)


def check_report(report: Path | None, output: Path | None, inputs: list[Path]) -> None:
    check_writable(report, inputs)
    if report and output and report.resolve() == output.resolve():
        raise InputError(f"The report and the output cannot both be {report}.")


def announce(run: Run) -> None:
    saved = f"Saved as run {run.id}." if run.revision else "Not saved."
    evidence = f" Evidence: {', '.join(run.details.evidence)}." if run.details.evidence else ""
    say(f"{run.name}: {run.contents}. {saved}{evidence}")


def _announced(outcomes: Iterable[Run | Failure], failures: list[Failure]) -> Iterator[Run]:
    from ...disambig.parallel.jobs import Failure

    count = 0
    with task("Clustering") as advance:
        for outcome in outcomes:
            advance(1)
            if isinstance(outcome, Failure):
                failures.append(outcome)
                continue
            if (count := count + 1) <= _RUNS_NAMED:
                announce(outcome)
            yield outcome
    if count > _RUNS_NAMED:
        say(f"... and {count - _RUNS_NAMED:,} more names.")


def _write_weps(runs: list[Run], output: Path | None, inputs: list[Path]) -> None:
    """The official scorer reads a folder with a file for each name."""
    from ...disambig.evaluation.weps import file_names, write_weps

    paths = [output] * len(runs)
    if output and (len(runs) > 1 or output.is_dir()):
        if output.is_file():
            raise InputError(f"The weps format holds one name in a file, so {output} must be a folder.")
        output.mkdir(exist_ok=True)
        paths = [output / name for name in file_names(run.name for run in runs)]
    elif len(runs) > 1:
        raise InputError("The weps format holds one name in a file. For several names, add -o FOLDER.")
    for path in paths:
        check_writable(path, inputs)
    for run, path in zip(runs, paths, strict=True):
        with destination(path) as stream:
            write_weps(run, stream)
