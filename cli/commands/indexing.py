from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from ...graph.errors import NotFoundError
from ..output.formats import FormatOption, OutputOption, Row, check_writable, destination, emit
from ..output.runs import RunFormatOption, check_printable, emit_runs
from ..output.terminal import say
from .arguments import LanguageOption, LimitOption, MethodOptions, RunArgument, assignments
from .clustering import ReportOption, SaveOption, SchedulerOption, WorkersOption, announce, check_report
from .inputs import ColumnOption, Inputs, named_columns

app = typer.Typer()
KindOption = Annotated[str | None, typer.Option(help="person, organisation or place.")]
LeastOption = Annotated[int, typer.Option(min=1, help="Only those in so many documents or more.")]
EntityArgument = Annotated[str, typer.Argument(metavar="ENTITY", help="Its id, or a name that only it has.")]


@app.command()
def index(
    inputs: Inputs,
    title: Annotated[str | None, typer.Option(help="What to call the run.")] = None,
    threshold: Annotated[
        float | None, typer.Option(help="Part the bearers of one full name below this rating. Higher parts more.")
    ] = None,
    language: LanguageOption = None,
    option: MethodOptions = None,
    column: ColumnOption = None,
    save: SaveOption = None,
    report: ReportOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    format: RunFormatOption = None,
    output: OutputOption = None,
) -> None:
    """Find every person, organisation and place in the documents, and tell namesakes apart."""
    from ...disambig import indexing

    check_report(report, output, inputs)
    check_writable(output, inputs)
    check_printable(format, output)
    run = indexing.index(
        inputs, title, columns=named_columns(column), save=save, workers=workers, scheduler=scheduler,
        language=language, threshold=threshold, options=assignments(option),
    )  # fmt: skip
    announce(run)
    if run.revision:
        say(f"Search it with `namesakes entities {run.id} --search NAME`.")
    elif save is None:
        say("Add --save to keep it, search it and add to it.")
    emit_runs([run], format, output)
    if report:
        from ..output.report import write_report

        with destination(report) as stream:
            write_report([run], stream)


@app.command()
def entities(
    run: RunArgument,
    search: Annotated[str, typer.Option(help="Words of a name or a label, or their beginnings.")] = "",
    kind: KindOption = None,
    min_documents: LeastOption = 1,
    limit: LimitOption = 50,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """List and search a saved run's entities, those in most documents first."""
    from ...graph.runs.everyone import Archive

    found = Archive(run).entities(search, kind, min_documents, limit)
    emit(found, format, output, columns=("id", "kind", "documents", "label", "aliases"))


@app.command("shared-names")
def shared_names(
    run: RunArgument,
    surnames: Annotated[bool, typer.Option("--surnames", help="Also those who share only a surname.")] = False,
    min_documents: LeastOption = 1,
    limit: LimitOption = 50,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """List the names that have several bearers in a run from `index`."""
    from ...graph.runs.everyone import Archive

    found = Archive(run).namesakes(surnames, min_documents, limit)
    rows = [entity | {"name": name} for name, bearers in found for entity in bearers]
    emit([one._asdict() for one in found], format, output, rows, ("name", "id", "documents", "label"))


@app.command("appears-with")
def appears_with(
    run: RunArgument,
    entity: EntityArgument,
    kind: KindOption = None,
    limit: LimitOption = 20,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """List who is in the same documents as an entity, with the passages."""
    from ...graph.runs.everyone import Archive

    found = Archive(run).company(entity, kind, limit)
    emit(found, format, output, _with_first_passage(found), ("id", "label", "together", "document", "passage"))


@app.command()
def chain(
    run: RunArgument,
    first: EntityArgument,
    second: EntityArgument,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Find a shortest chain between two entities, through documents and Wikipedia."""
    from ...graph.runs.everyone import Archive

    steps = Archive(run).chain(first, second)
    if steps is None:
        raise NotFoundError(f"No chain of 12 steps or fewer leads from {first} to {second}.")
    emit(steps, format, output, columns=("step", "id", "text"))


def _with_first_passage(company: Iterable[Row]) -> Iterator[Row]:
    for one in company:
        yield {**one, "document": one["passages"][0]["document"], "passage": one["passages"][0]["text"]}
