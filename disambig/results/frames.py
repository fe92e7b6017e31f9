"""Runs as a data frame."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...graph.errors import NamesakesError
from ...graph.runs.model import Run

if TYPE_CHECKING:
    import pandas

_COLUMNS = ["run", "name", "id", "entity", "label", "confidence", "flags"]


def to_frame(runs: Run | Iterable[Run]) -> "pandas.DataFrame":
    """One row per document, in the order of each run's input. `flags` holds lists."""
    try:
        import pandas
    except ImportError as error:
        raise NamesakesError("A data frame needs pandas. Run `pip install pandas`.") from error

    rows = []
    for run in [runs] if isinstance(runs, Run) else runs:
        placements = run.placements()
        for seen in run.observations:
            for entity, tie in placements[seen.id]:
                rows.append((run.id, run.name, seen.id, entity.id, entity.label, tie.confidence, list(seen.flags)))
    return pandas.DataFrame(rows, columns=_COLUMNS)
