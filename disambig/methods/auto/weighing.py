"""Why two documents are judged to mean one bearer, or two."""

from typing import Any

import numpy as np
from scipy.special import logit

from ...pile import Pile
from .cases import Case
from .evidence.base import NOTHING_SHARED
from .grouping.blocks import BLOCK
from .grouping.candidates import Candidates
from .grouping.copies import Originals

_SMALLEST_YARDSTICK, _LARGEST_YARDSTICK = 5, 200
_SUREST = 1e-4


def weigh(pile: Pile, case: Case, a: int, b: int) -> dict[str, Any]:
    """A weight is the log-odds that are lost when that evidence is replaced by that of an average pair."""
    originals = Originals(case.clues)
    pair, everyone = originals.places[[a, b]], np.arange(len(originals.clues))
    if pair[0] == pair[1]:
        copy = {"kind": "copies", "weight": float(logit(1 - _SUREST)), "detail": "they say nearly the same"}
        return {"similarity": 1.0, "evidence": [copy] * (a != b)}
    others = Candidates(originals.clues).for_newcomers(pair, np.setdiff1d(everyone, pair), everyone * 0, BLOCK - 2)
    places = np.union1d(others, pair)
    first, second = np.searchsorted(places, pair)
    rating = case.judge.rate(originals.clues.part(places))
    similarity, network = float(rating.chances[first, second]), case.judge.first_look
    row = rating.features.gather(network.inputs, np.array([first]), np.array([second]))
    alone = float(network.logits(row)[0])
    own = np.array([name in rating.features.of_pairs for name in network.inputs])
    usual = network.means
    if len(places) >= _SMALLEST_YARDSTICK:
        pairs = np.triu_indices(min(len(places), _LARGEST_YARDSTICK), 1)
        usual = rating.features.gather(network.inputs, *pairs).mean(axis=0)
    evidence: list[dict[str, Any]] = []
    for kind, views in case.clues.kinds.items():
        hidden = own & np.array([name.partition("/")[0] in views for name in network.inputs])
        if hidden.any() and (detail := case.clues.detail(kind, pile, a, b)):
            weight = alone - float(network.logits(np.where(hidden, usual, row))[0])
            # The network is not monotonic, but having nothing in common is no reason to join two documents.
            if detail != NOTHING_SHARED or weight <= 0:
                evidence.append({"kind": kind, "weight": weight, "detail": detail})
    shift = float(logit(np.clip(similarity, _SUREST, 1 - _SUREST))) - alone
    if rating.apart[first, second]:
        evidence.append({"kind": "contradiction", "weight": shift, "detail": "they cannot be one bearer"})
    else:
        detail = "they resemble " + ("the same documents" if shift > 0 else "different documents")
        evidence.append({"kind": "the other documents", "weight": shift, "detail": detail})
    return {"similarity": similarity, "evidence": sorted(evidence, key=lambda one: -abs(one["weight"]))}
