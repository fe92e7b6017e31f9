from pathlib import Path
from typing import Annotated

import typer

from ...graph.errors import InputError
from ..output.formats import Format, FormatOption, OutputOption, check_writable, chosen_format, emit
from ..output.matches import COLUMNS, verdict_rows
from ..output.terminal import say
from .arguments import LanguageOption, MethodOptions, assignments
from .inputs import ColumnOption, named_columns

app = typer.Typer()


@app.command()
def match(
    inputs: Annotated[
        list[Path] | None, typer.Argument(metavar="INPUT...", help="The documents to search.", show_default=False)
    ] = None,
    subjects: Annotated[
        Path | None, typer.Option(help="A table with a name, and a text or facts, in each row.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="The name of one subject.")] = None,
    about: Annotated[str | None, typer.Option(help='A description of it, such as "cellist, born 1980".')] = None,
    like: Annotated[list[Path] | None, typer.Option(help="A document about it. May be repeated.")] = None,
    alias: Annotated[list[str] | None, typer.Option(help="Another name of it. May be repeated.")] = None,
    run: Annotated[str | None, typer.Option(help="Search this saved run, or `last`, instead of INPUT.")] = None,
    language: LanguageOption = None,
    option: MethodOptions = None,
    column: ColumnOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Say which documents are about subjects that you know."""
    from ...disambig.matching import search
    from ...disambig.matching.subjects import Subject, read_subjects
    from ...graph.runs.store import RunStore
    from ...graph.server.database import Database

    if bool(inputs) == bool(run):
        raise InputError("Give either the documents to search or --run.")
    if subjects and (name or about or like or alias):
        raise InputError("--subjects has the names and what is known. Leave out --name, --about, --like and --alias.")
    check_writable(output, [*(inputs or ()), subjects, *(like or ())])
    if subjects:
        listed = read_subjects(subjects)
    elif name is not None:
        listed = [Subject.of(name, about, like or None)]
        listed[0].aliases = alias or []
    else:
        raise InputError("Say whom to look for: --subjects FILE, or --name with --about or --like.")
    source = RunStore(Database()).get(run) if run else inputs or []
    answers = search.match(
        source, listed, columns=named_columns(column), language=language, options=assignments(option)
    )
    data = [answer.to_dict() for answer in answers]
    rows = verdict_rows(data)
    counts = ", ".join(f"{sum(row['verdict'] == word for row in rows):,} {word}" for word in ("yes", "maybe", "no"))
    absent = sum(not answer.documents for answer in answers)
    if len(answers) == 1:
        say(f"No document bears the name {answers[0].name}." if absent else f"{answers[0].name}: {counts}.")
    else:
        say(f"{len(answers):,} subjects: {counts}." + f" No document bears the name of {absent:,}." * bool(absent))
    left_out = set() if run else {"entity"}
    if chosen_format(format, output) == Format.table:
        left_out |= {"name", "subject"} if len(answers) == 1 else set()
        rows = [row for row in rows if row["verdict"] != "no" or len(answers) == 1]
    emit(data, format, output, rows, [column for column in COLUMNS if column not in left_out])
