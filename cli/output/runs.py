"""Runs as the commands print them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .formats import Format, Row, chosen_format, emit

if TYPE_CHECKING:
    from ...graph.runs.model import Run

DOCUMENT_COLUMNS = ("run", "name", "id", "entity", "label", "article", "confidence", "flags")
_SHOWN_DOCUMENTS = 8


def summary(run: "Run") -> dict[str, Any]:
    """Without the texts. `run` is null unless it is saved."""
    return {
        "run": run.id if run.revision else None,
        "name": run.name,
        "method": run.method,
        "entities": [entity.to_dict() for entity in run.entities],
        "documents": [{"id": o.id, "confidence": o.confidence, "flags": o.flags} for o in run.observations],
        "set_aside": [{"id": o.id, "reason": o.set_aside} for o in run.observations if o.set_aside],
        "model": run.details.model,
        "threshold": run.details.threshold,
        "evidence": run.details.evidence,
    }


def document_rows(summaries: Sequence[Row]) -> Iterator[Row]:
    for run in summaries:
        entities = {document: entity for entity in run["entities"] for document in entity["documents"]}
        for document in run["documents"]:
            entity = entities[document["id"]]
            placement = (document["id"], entity["id"], entity["label"], entity["article"], document["confidence"])
            values = (run["run"], run["name"], *placement, " ".join(document["flags"]))
            yield dict(zip(DOCUMENT_COLUMNS, values, strict=True))


def emit_summaries(summaries: Sequence[Row], format: str | None, output: Path | None) -> None:
    if chosen_format(format, output) == Format.csv:
        emit(summaries, format, output, document_rows(summaries), DOCUMENT_COLUMNS)
        return
    has_articles = any(entity["article"] for run in summaries for entity in run["entities"])
    columns = [*["name"] * (len(summaries) > 1), "entity", "size", "label", *["article"] * has_articles, "documents"]
    emit(summaries, format, output, _entity_rows(summaries), columns)


def _entity_rows(summaries: Sequence[Row]) -> Iterator[Row]:
    for run in summaries:
        for entity in run["entities"]:
            shown, hidden = entity["documents"][:_SHOWN_DOCUMENTS], len(entity["documents"]) - _SHOWN_DOCUMENTS
            documents = shown + [f"and {hidden} more"] * (hidden > 0)
            size = len(entity["documents"])
            yield entity | {"name": run["name"], "entity": entity["id"], "size": size, "documents": documents}
