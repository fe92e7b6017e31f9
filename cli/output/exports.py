"""One run in each form that it can be exported in."""

from typing import TextIO

from ...graph.runs.model import Run
from .formats import write_csv, write_json
from .runs import DOCUMENT_COLUMNS, document_rows, summary


def write_run(run: Run, format: str, stream: TextIO) -> None:
    """`format` is json, csv, graphml, weps or html."""
    if format == "csv":
        write_csv(list(document_rows([summary(run)])), stream, DOCUMENT_COLUMNS)
    elif format == "graphml":
        from ...graph.runs.graphml import to_graphml

        stream.write(to_graphml(run))
    elif format == "weps":
        from ...disambig.evaluation.weps import write_weps

        write_weps(run, stream)
    elif format == "html":
        from .report import write_report

        write_report([run], stream)
    else:
        write_json(run.to_dict(), stream)
