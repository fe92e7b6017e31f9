"""Runs as the commands print them."""

import heapq
import sys
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from ...graph.errors import InputError
from .formats import Format, Row, chosen_format, destination, emit, write_csv
from .terminal import say
from .workbook import workbook

if TYPE_CHECKING:
    from ...graph.runs.model import Run

_SHOWN_DOCUMENTS = 8
_SHOWN_OF_EVERYONE = 40


class RunFormat(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    xlsx = "xlsx"


RunFormatOption = Annotated[
    RunFormat | None, typer.Option("--format", case_sensitive=False, help="Default: by the ending of -o, else table.")
]


def summary(run: Run) -> dict[str, Any]:
    """Without the texts. `run` is null unless it is saved."""
    return {
        "run": run.id if run.revision else None,
        "name": run.name,
        "aliases": run.aliases,
        "method": run.method,
        "entities": [entity.to_dict() for entity in run.entities],
        "documents": [{"id": o.id, "confidence": o.confidence, "flags": o.flags} for o in run.observations],
        "set_aside": [{"id": o.id, "reason": o.set_aside} for o in run.observations if o.set_aside],
        "merged": run.merged,
        "everyone": run.details.everyone,
        "model": run.details.model,
        "threshold": run.details.threshold,
        "evidence": run.details.evidence,
    }


def check_printable(format: str | None, output: Path | None) -> None:
    if format == RunFormat.xlsx and output is None and sys.stdout.isatty():
        raise InputError("A workbook cannot be shown here. Add -o FILE.xlsx.")


def emit_runs(runs: Iterable[Run], format: str | None, output: Path | None) -> None:
    """It keeps no run's texts while it waits for the next."""
    if format == RunFormat.xlsx or (format is None and output and output.suffix.lower() == ".xlsx"):
        book = documents_workbook(runs)
        with destination(output) as stream:
            stream.buffer.write(book)
    elif chosen_format(format, output) == Format.csv:
        rows, columns = _document_table(runs)
        emit(rows, format, output, columns=columns)
    else:
        _emit_summaries(list(map(summary, runs)), format, output)


def write_documents_csv(run: Run, stream: TextIO) -> None:
    rows, columns = _document_table([run])
    write_csv(rows, stream, columns)


def documents_workbook(runs: Iterable[Run]) -> bytes:
    return workbook(*_document_table(runs))


def _emit_summaries(summaries: Sequence[Row], format: str | None, output: Path | None) -> None:
    has_articles = any(entity["article"] for run in summaries for entity in run["entities"])
    columns = [*["name"] * (len(summaries) > 1), "entity", "size", "label", *["article"] * has_articles, "documents"]
    emit(summaries, format, output, _entity_rows(summaries), columns)


def _document_table(runs: Iterable[Run]) -> tuple[list[dict[str, Any]], list[str]]:
    from ...disambig.results.frames import columns_of, document_rows

    rows = [
        row | {"run": run.id if run.revision else None, "flags": " ".join(row["flags"])}
        for run in runs
        for row in document_rows(run)
    ]
    return rows, columns_of(rows)


def _entity_rows(summaries: Sequence[Row]) -> Iterator[Row]:
    for run in summaries:
        aside: dict[str, list[str]] = {}
        for document in run["set_aside"]:
            aside.setdefault(document["reason"], []).append(document["id"])
        others = [{"id": "-", "label": f"set aside: {reason}", "documents": ids} for reason, ids in aside.items()]
        entities = run["entities"]
        if run["everyone"] and len(entities) > _SHOWN_OF_EVERYONE:
            entities = heapq.nlargest(_SHOWN_OF_EVERYONE, entities, key=lambda entity: len(entity["documents"]))
            more = f"These are the largest of {len(run['entities']):,} entities."
            say(more + f" `namesakes entities {run['run']}` searches all." * bool(run["run"]))
        for entity in entities + others:
            shown, hidden = entity["documents"][:_SHOWN_DOCUMENTS], len(entity["documents"]) - _SHOWN_DOCUMENTS
            documents = shown + [f"and {hidden} more"] * (hidden > 0)
            size = len(entity["documents"])
            yield entity | {"name": run["name"], "entity": entity["id"], "size": size, "documents": documents}
