"""Why two documents are judged to mean one bearer, or two."""

from typing import Any

import numpy as np

from ....graph.support.arrays import Floats
from ....graph.support.odds import logit
from ...pile import Pile
from .cases import Case
from .evidence.base import NOTHING_SHARED
from .grouping.blocks import BLOCK
from .grouping.candidates import Candidates
from .grouping.copies import Originals
from .judge.judge import Rating

_SMALLEST_YARDSTICK, _LARGEST_YARDSTICK = 5, 200
_SUREST = 1e-4

COPIES = {"kind": "copies", "weight": float(logit(1, _SUREST)), "detail": "they say nearly the same"}


def weigh(pile: Pile, case: Case, a: int, b: int) -> dict[str, Any]:
    originals = Originals(case.clues)
    pair, everyone = originals.places[[a, b]], np.arange(len(originals.clues))
    if pair[0] == pair[1]:
        return {"similarity": 1.0, "evidence": [dict(COPIES)] * (a != b)}
    others = Candidates(originals.clues).for_newcomers(pair, np.setdiff1d(everyone, pair), everyone * 0, BLOCK - 2)
    places = np.union1d(others, pair)
    first, second = np.searchsorted(places, pair).tolist()
    rated = originals.clues.part(places)
    rating, outside = case.judge.rate(rated), rated.outside_evidence(first, second)
    similarity, scales = float(rating.chances[first, second]), Scales(pile, case, rating)
    evidence = scales.evidence((a, b), (first, second)) + outside
    shift = float(logit(similarity, _SUREST)) - scales.alone((first, second))
    shift -= sum(one["weight"] for one in outside)
    if decisive := case.clues.decisive(a, b):
        kind, detail = decisive
    elif rating.apart[first, second]:
        kind, detail = "contradiction", "they cannot be one bearer"
    else:
        kind = "the other documents"
        detail = "they resemble " + ("the same documents" if shift > 0 else "different documents")
    evidence.append({"kind": kind, "weight": shift, "detail": detail})
    return {"similarity": similarity, "evidence": sorted(evidence, key=lambda one: -abs(one["weight"]))}


class Scales:
    """A weight is the log-odds that are lost when that evidence is replaced by that of an average pair.

    A `pair` counts in the pile, and `rated` is the same pair in the rating.
    """

    def __init__(self, pile: Pile, case: Case, rating: Rating) -> None:
        self._pile, self._clues, self._features, self._network = (
            pile,
            case.clues,
            rating.features,
            case.judge.first_look,
        )
        inputs, size = self._network.inputs, rating.features.size
        self._usual = self._network.means
        if size >= _SMALLEST_YARDSTICK:
            self._usual = rating.features.gather(inputs, *np.triu_indices(min(size, _LARGEST_YARDSTICK), 1)).mean(
                axis=0
            )
        self._hidden = {
            kind: np.array([name in rating.features.of_pairs and name.partition("/")[0] in views for name in inputs])
            for kind, views in case.clues.kinds.items()
        }

    def alone(self, rated: tuple[int, int]) -> float:
        """The log-odds of the first look."""
        return float(self._network.logits(self._row(rated))[0])

    def evidence(self, pair: tuple[int, int], rated: tuple[int, int]) -> list[dict[str, Any]]:
        row, evidence = self._row(rated), []
        alone = float(self._network.logits(row)[0])
        for kind, hidden in self._hidden.items():
            if hidden.any() and (detail := self._clues.detail(kind, self._pile, *pair)):
                weight = alone - float(self._network.logits(np.where(hidden, self._usual, row))[0])
                if weight < 0 and kind in self._clues.listing and detail != NOTHING_SHARED:
                    detail = f"only {detail} in common"
                # The network is not monotonic, but having nothing in common is no reason to join two documents.
                if detail != NOTHING_SHARED or weight <= 0:
                    evidence.append({"kind": kind, "weight": weight, "detail": detail})
        return evidence

    def _row(self, rated: tuple[int, int]) -> Floats:
        return self._features.gather(self._network.inputs, np.array(rated[:1]), np.array(rated[1:]))
