"""Every concept's best match in every document of a run, so that a report can align any two offline."""

import base64
import zlib
from typing import Any

import numpy as np

from ...disambig.concepts.alignment import align
from ...graph.network.bulk_relatedness import Columns
from ...graph.network.network import Network
from ...graph.runs.model import Run

_SCALE = 1000


def cells(run: Run) -> int:
    """The size of the run's table."""
    return len(_titles(run)) * len(run.observations)


def alignment_table(run: Run, network: Network) -> dict[str, Any] | None:
    """None if the network lacks any of the run's concepts.

    Each of `documents` packs two 16-bit numbers for each of `titles`: first all the matches, as places among
    that document's concepts, and then their relatedness in thousandths.
    """
    titles = _titles(run)
    ids = [concept.id for concept in network.find(titles) if concept]
    if len(ids) < len(titles):
        return None
    rows = network.cache.rows_of(ids)
    row_of = dict(zip(titles, rows.tolist(), strict=True))
    columns = Columns(network.cache, rows)
    documents = {}
    for observation in run.observations:
        if observation.concepts:
            best = align(columns.relatedness(np.array([row_of[c.title] for c in observation.concepts])).T)
            numbers = np.concatenate([best.targets, np.rint(best.relatedness * _SCALE)]).astype("<u2")
            documents[observation.id] = base64.b64encode(zlib.compress(numbers.tobytes())).decode()
    return {"titles": titles, "documents": list(documents.items())}


def _titles(run: Run) -> list[str]:
    return sorted({concept.title for observation in run.observations for concept in observation.concepts})
