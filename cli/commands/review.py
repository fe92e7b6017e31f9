from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...graph.errors import InputError
from ..output.formats import Format, FormatOption, OutputOption, check_writable, chosen_format, destination, emit
from ..output.review import evidence_rows, fact_rows, write_explanation, write_profiles
from ..output.runs import emit_summaries, summary
from ..output.terminal import say
from .arguments import OwnMethodOption, RunArgument, SaveChangeOption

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
    "rename": "ENTITY LABEL",
    "cut": "THRESHOLD",
    "forget": "NUMBER",
}
_USAGE = " | ".join(f"{action} {arguments}" for action, arguments in _ACTIONS.items())
Document = Annotated[str, typer.Argument(metavar="DOC")]


@app.command()
def explain(
    run: RunArgument,
    a: Document,
    b: Document,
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

    found = RunStore().get(run)
    if entity is None:
        entities = found.entities
    else:
        from ...disambig.review.corrections import find_entity

        entities = [find_entity(found, entity)]
    if chosen_format(format, output) == Format.table:
        with destination(output) as stream:
            write_profiles(entities, stream)
    else:
        columns = ("entity", "label", "article", "kind", "value", "count", "document", "passage")
        emit([entity.to_dict() for entity in entities], format, output, fact_rows(entities), columns)


@app.command()
def correct(
    run: RunArgument,
    action: Annotated[str | None, typer.Argument(help=f"{_USAGE}. Without one, lists the corrections.")] = None,
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[ARGUMENT]...")] = None,
    save: SaveChangeOption = True,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Correct a run, which keeps the correction. For example: correct RUN same a.html b.html"""
    from ...disambig.review import corrections
    from ...graph.runs.store import RunStore

    check_writable(output)
    if action is None:
        kept = [{"number": number, **vars(c)} for number, c in enumerate(RunStore().get(run).corrections, 1)]
        emit(kept, format, output, columns=("number", "kind", "documents", "label"))
        return
    function, values = _parsed(action.lower(), arguments or [])
    corrected = corrections.correct(run, function, *values, save=save)
    for note in corrected.notes:
        say(note)
    say(f"{corrected.run.name}: {len(corrected.run.entities):,} entities. {'Saved' if save else 'Not saved'}.")
    emit_summaries([summary(corrected.run)], format, output)


def _parsed(action: str, arguments: list[str]) -> "tuple[Callable[..., Corrected], list[Any]]":
    from ...disambig.review import corrections

    if action not in _ACTIONS:
        raise InputError(f"Unknown correction {action!r}. Choose from: {_USAGE}.")
    function = getattr(corrections, "recut" if action == "cut" else action)
    form = _ACTIONS[action]
    if form.endswith("..."):
        return function, [arguments]
    readers = [{"THRESHOLD": float, "NUMBER": int}.get(word, str) for word in form.split()]
    try:
        return function, [read(argument) for read, argument in zip(readers, arguments, strict=True)]
    except ValueError as error:
        hint = " Put a label of several words in quotes." if action == "rename" else ""
        raise InputError(f"Expected: correct RUN {action} {form}.{hint}") from error
