"""Why two documents are judged to mean one bearer, or two."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import logit

from ....graph.support.arrays import Hashes
from ...pile import Pile
from ...terms import spellings
from .evidence.comparison import EVIDENCE
from .evidence.reading import Reading
from .grouping.blocks import BLOCK, canonical_order
from .grouping.candidates import Candidates
from .judge.model import Judge

_SHOWN_WORDS = 8
_NOTHING = "no telling word in common"
_SMALLEST_YARDSTICK = 5
_QUOTED_VIEWS = {"words": "around", "words near the name": "near", "title and address": "heading"}


def weigh(pile: Pile, readings: Sequence[Reading], judge: Judge, a: int, b: int) -> dict[str, Any]:
    """A weight is the log-odds that are lost when that evidence is replaced by that of an average pair."""
    if a == b:
        return {"similarity": 1.0, "evidence": []}
    order, pair = canonical_order(readings), np.array([a, b])
    others = Candidates(readings).for_newcomers(pair, order[~np.isin(order, pair)], order * 0, BLOCK - 2)
    places = order[np.isin(order, [*others, a, b])].tolist()
    block = [readings[at] for at in places]
    first, second = places.index(a), places.index(b)
    rating = judge.rate(block)
    similarity = float(rating.chances[first, second])
    network = judge.first_look
    row = rating.features.gather(network.inputs, np.array([first]), np.array([second]))
    alone = float(network.logits(row)[0])
    own = np.array([name in rating.features.of_pairs for name in network.inputs])
    usual = network.means
    if len(block) >= _SMALLEST_YARDSTICK:
        usual = rating.features.gather(network.inputs, *np.triu_indices(min(len(block), 200), 1)).mean(axis=0)
    evidence = []
    for kind, views in EVIDENCE.items():
        hidden = own & np.array([name.partition("/")[0] in views for name in network.inputs])
        detail = _detail(kind, pile, readings[a], readings[b], (a, b))
        if hidden.any() and detail:
            weight = alone - float(network.logits(np.where(hidden, usual, row))[0])
            # The network is not monotonic, but having nothing in common is no reason to join two documents.
            if detail != _NOTHING or weight <= 0:
                evidence.append({"kind": kind, "weight": weight, "detail": detail})
    shift = float(logit(np.clip(similarity, 1e-6, 1 - 1e-6))) - alone
    detail = "they resemble " + ("the same documents" if shift > 0 else "different documents")
    evidence.append({"kind": "the other documents", "weight": shift, "detail": detail})
    return {"similarity": similarity, "evidence": sorted(evidence, key=lambda one: -abs(one["weight"]))}


def _detail(kind: str, pile: Pile, a: Reading, b: Reading, pair: tuple[int, int]) -> str:
    """Empty where the pair has no evidence of this kind."""
    if kind == "meaning":
        return f"cosine {float(a.vectors['passage'] @ b.vectors['passage']):.2f}" if a.vectors else ""
    if kind == "middle initials":
        return " and ".join("/".join(sorted(one.initials)).upper() for one in (a, b)) * bool(a.initials and b.initials)
    if kind == "phrases":
        return f"pairs of words in common: {count}" if (count := len(_shared(a, b, "phrases"))) else ""
    view = _QUOTED_VIEWS[kind]
    if not (len(a.bags[view].terms) and len(b.bags[view].terms)):
        return ""
    shared = _shared(a, b, view)[:_SHOWN_WORDS]
    spelt = spellings(Pile(pile.name, [pile.documents[at] for at in pair]), shared)
    said = [spelt[word] for word in shared.tolist() if word in spelt]
    if view == "heading" and len(_shared(a, b, "site")):
        said.insert(0, "the same site")
    return ", ".join(said) or _NOTHING


def _shared(a: Reading, b: Reading, view: str) -> Hashes:
    """The weightiest first."""
    ours, theirs = a.bags[view], b.bags[view]
    terms, here, there = np.intersect1d(ours.terms, theirs.terms, assume_unique=True, return_indices=True)
    weightiest: Hashes = terms[np.argsort(-ours.weights[here] * theirs.weights[there], kind="stable")]
    return weightiest
