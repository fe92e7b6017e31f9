from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...graph.errors import InputError
from ..output.formats import Format, FormatOption, OutputOption, check_writable, chosen_format, destination, emit
from ..output.review import evidence_rows, fact_rows, question_rows, write_explanation, write_profiles
from ..output.runs import RunFormatOption, check_printable, emit_runs
from ..output.terminal import say
from .arguments import LimitOption, OwnMethodOption, RunArgument, SaveChangeOption

if TYPE_CHECKING:
    from collections.abc import Callable

    from ...disambig.review.corrections import Corrected

app = typer.Typer()
_ACTIONS = {
    "same": "DOC DOC...",
    "different": "DOC DOC...",
    "merge": "ENTITY ENTITY...",
    "split": "DOC...",
    "move": "DOC ENTITY",
    "confirm": "DOC...",
    "restore": "DOC [ENTITY]",
    "rename": "ENTITY LABEL",
    "article": "ENTITY TITLE",
    "cut": "[THRESHOLD]",
    "forget": "NUMBER",
}
_USAGE = " | ".join(f"{action} {arguments}" for action, arguments in _ACTIONS.items())
DocumentArgument = Annotated[str, typer.Argument(metavar="DOC", help="Its id, or ID@ENTITY if it is in several.")]


@app.command()
def explain(
    run: RunArgument,
    a: DocumentArgument,
    b: DocumentArgument,
    method: OwnMethodOption = None,
    limit: Annotated[int, typer.Option(min=1, help="Aligned concepts to show each way. JSON has all.")] = 10,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Show why two documents are together or apart."""
    from ...disambig.review import explanation

    check_writable(output)
    found = explanation.explain(run, a, b, method=method)
    if chosen_format(format, output) == Format.table:
        with destination(output) as stream:
            write_explanation(found, limit, stream)
    else:
        emit(found, format, output, evidence_rows(found), ("section", "kind", "weight", "a", "b"))


@app.command()
def profile(
    run: RunArgument,
    entity: Annotated[str | None, typer.Argument(help="Such as e1. Default: all.")] = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Show who a run's entities are: facts with their passages, concepts and articles."""
    from ...graph.runs.store import RunStore

    check_writable(output)
    store = RunStore()
    entities = store.get(run).entities if entity is None else [store.part(run, [entity], texts=0).entity(entity)]
    if chosen_format(format, output) == Format.table:
        with destination(output) as stream:
            write_profiles(entities, stream)
    else:
        columns = ("entity", "label", "article", "kind", "value", "count", "document", "passage")
        emit([entity.to_dict() for entity in entities], format, output, fact_rows(entities), columns)


@app.command()
def review(
    run: RunArgument,
    method: OwnMethodOption = None,
    limit: LimitOption = 10,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """List the questions whose answers would put most right. Answer them with `correct`."""
    from ...disambig.review.queue import questions

    check_writable(output)
    asked = questions(run, method=method)
    emit(asked[:limit], format, output, question_rows(asked[:limit]), ("a", "b", "now", "probability", "gain"))
    if asked:
        say(f"{len(asked):,} in all. Answer with `namesakes correct {run} same A B`, `different A B` or `confirm A`.")
    else:
        say("Nothing is left to review.")


@app.command()
def correct(
    run: RunArgument,
    action: Annotated[str | None, typer.Argument(help=f"{_USAGE}. Without one, lists the corrections.")] = None,
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[ARGUMENT]...")] = None,
    method: OwnMethodOption = None,
    save: SaveChangeOption = True,
    format: RunFormatOption = None,
    output: OutputOption = None,
) -> None:
    """Correct a run, which keeps the correction. For example: correct RUN same a.html b.html"""
    from ...disambig.review import corrections, history
    from ...graph.runs.store import RunStore

    check_writable(output)
    check_printable(format, output)
    if action is None:
        store = RunStore()
        kept = history.entries(store.part(run) if store.holds_everyone(run) else store.get(run))
        is_table = chosen_format(format, output) == Format.table
        columns = ["number", "kind", *["documents", "label"] * (not is_table), "text", "replaced"]
        emit(kept, format, output, columns=columns)
        return
    function, values = _parsed(action.lower(), arguments or [])
    corrected = corrections.correct(run, function, *values, save=save, method=method)
    for note in corrected.notes:
        say(note)
    contents = "" if corrected.run.details.everyone else f"{corrected.run.name}: {corrected.run.contents}. "
    say(f"{contents}{'Saved' if save else 'Not saved'}.")
    emit_runs([corrected.run], format, output)


def _parsed(action: str, arguments: list[str]) -> tuple[Callable[..., Corrected], list[Any]]:
    from ...disambig.review import corrections

    if action not in _ACTIONS:
        raise InputError(f"Unknown correction {action!r}. Choose from: {_USAGE}.")
    function = getattr(corrections, "recut" if action == "cut" else action)
    form = _ACTIONS[action]
    if form.endswith("..."):
        return function, [arguments]
    words = form.split()[: len(arguments)] if form.endswith("]") and len(arguments) >= form.count(" ") else form.split()
    readers = [{"[THRESHOLD]": float, "NUMBER": int}.get(word, str) for word in words]
    try:
        return function, [read(argument) for read, argument in zip(readers, arguments, strict=True)]
    except ValueError as error:
        hint = " Put several words in quotes." if action in ("rename", "article") else ""
        raise InputError(f"Expected: correct RUN {action} {form}.{hint}") from error
