"""Two documents' concepts, each aligned with its best match in the other (Han & Zhao, figures 4 and 5)."""

from typing import Any

import numpy as np

from ...graph.network.bulk_relatedness import ConceptColumns
from ...graph.network.network import Network
from ...graph.runs.model import Observation
from ...graph.support.arrays import Floats
from .alignment import LEAST_WEIGHT, align


def aligned_concepts(a: Observation, b: Observation, network: Network | None) -> dict[str, Any] | None:
    """None unless both have concepts. A concept that no loaded wiki has is related to itself alone."""
    if not (a.concepts and b.concepts):
        return None
    relatedness = _relatedness([c.title for c in a.concepts], [c.title for c in b.concepts], network)
    directions = [_direction(a, b, relatedness), _direction(b, a, relatedness.T)]
    return {"SIM": (directions[0]["SR"] + directions[1]["SR"]) / 2, "directions": directions}


def _relatedness(rows: list[str], columns: list[str], network: Network | None) -> Floats:
    matrix: Floats = np.equal.outer(np.array(rows), np.array(columns)).astype(np.float32)
    if network:
        ids = np.array([-1 if concept is None else concept.id for concept in network.find(rows + columns)])
        row_ids, column_ids = ids[: len(rows)], ids[len(rows) :]
        sources, targets = (network.cache.rows_of(side[side >= 0].tolist()) for side in (row_ids, column_ids))
        if len(sources) and len(targets):
            matrix[np.ix_(row_ids >= 0, column_ids >= 0)] = ConceptColumns(network.cache, targets).relatedness(sources)
    return matrix


def _direction(source: Observation, target: Observation, relatedness: Floats) -> dict[str, Any]:
    best = align(relatedness)
    matches = [target.concepts[place] for place in best.targets.tolist()]
    own, matched = (np.maximum([c.weight for c in side], LEAST_WEIGHT) for side in (source.concepts, matches))
    shares = own * matched * best.relatedness / (own @ matched)
    pairs = [
        {
            "concept": concept.title,
            "weight": concept.weight,
            "aligned": match.title,
            "aligned_weight": match.weight,
            "sr": round(sr, 4),
            "share": share,
        }
        for concept, match, sr, share in zip(
            source.concepts, matches, best.relatedness.tolist(), shares.tolist(), strict=True
        )
    ]
    pairs.sort(key=lambda pair: -pair["share"])
    return {"source": source.id, "target": target.id, "SR": float(shares.sum()), "pairs": pairs}
