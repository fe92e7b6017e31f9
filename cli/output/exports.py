"""A run, or one of its entities, in each form that it can be exported in."""

from typing import TextIO

from ...disambig.results.dossier import dossier, narrowed
from ...graph.runs.model import Run
from .dossier import write_dossier
from .formats import write_json
from .runs import write_documents_csv


def write_run(run: Run, format: str, stream: TextIO, entity: str | None = None) -> None:
    """`format` is json, csv, graphml or weps, or for an entity also html. A whole run's html is its report."""
    if entity and format in ("json", "html"):
        (write_json if format == "json" else write_dossier)(dossier(run, entity), stream)
        return
    run = narrowed(run, entity) if entity else run
    if format == "csv":
        write_documents_csv(run, stream)
    elif format == "graphml":
        from ...graph.runs.graphml import to_graphml

        stream.write(to_graphml(run))
    elif format == "weps":
        from ...disambig.evaluation.weps import write_weps

        write_weps(run, stream)
    else:
        write_json(run.to_dict(), stream)
