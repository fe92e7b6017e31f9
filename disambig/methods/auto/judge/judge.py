"""Says how likely two documents are to mean one bearer, and how likely each is to be well placed."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .....graph.support.arrays import Bools, Floats, Ints
from .....graph.support.odds import expit
from ..evidence.base import Clues
from ..evidence.features import Features
from .consistency import among_rivals, flagged_few, without_glue
from .perceptron import Perceptron
from .second_look import with_company
from .stopping import STANDING, standing

_PAIRS_AT_ONCE = 8192


class Rating(NamedTuple):
    features: Features
    chances: Floats
    """A symmetric matrix with 1 on its diagonal."""
    flags: dict[int, list[str]]
    apart: Bools
    """The pairs that contradict each other."""
    same: Bools
    leaning: Floats


@dataclass(frozen=True)
class Judge:
    first_look: Perceptron
    second_look: Perceptron
    confidence: Perceptron

    def __post_init__(self) -> None:
        if not set(self.confidence.inputs) <= set(STANDING):
            raise ValueError("the confidence network has other inputs")

    @property
    def views(self) -> set[str]:
        """Those of the documents that it reads. No other is worked out."""
        return {name.partition("/")[0] for name in self.first_look.inputs}

    def rate(self, clues: Clues[Any]) -> Rating:
        if len(clues) < 2:
            sure = np.ones((len(clues), len(clues)), np.float32)
            return Rating(Features(len(clues)), sure, clues.flags(sure), sure == 0, sure == 1, 0 * sure)
        return look_again(self.second_look, look(self.first_look, clues, clues.compare(self.views)))

    def sureness(self, chances: Floats, labels: Ints) -> Floats:
        columns = [STANDING.index(name) for name in self.confidence.inputs]
        return self.confidence.chances(standing(chances, labels)[:, columns])

    def to_dict(self) -> dict[str, Any]:
        return {part: network.to_dict() for part, network in vars(self).items()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Judge:
        return cls(**{part: Perceptron.from_dict(network) for part, network in data.items()})


def look(network: Perceptron, clues: Clues[Any], features: Features) -> Rating:
    """Rates each pair by itself, and adds the features that the second look needs."""
    (same, apart), leaning = clues.settled(), clues.leaning()
    chances = _all_chances(network, features, leaning, same, apart)
    flags = clues.flags(chances)
    features = with_company(features, chances, flagged_few(flags, len(clues)), clues.pooled_views)
    clues.add_company(features, chances)
    return Rating(features, chances, flags, apart, same, leaning)


def look_again(network: Perceptron, first: Rating) -> Rating:
    features, _, flags, apart, same, leaning = first
    chances = without_glue(_all_chances(network, features, leaning, same, apart), flagged_few(flags, features.size))
    return first._replace(chances=np.where(same & ~apart, np.float32(1), among_rivals(chances, apart)))


def _all_chances(network: Perceptron, features: Features, leaning: Floats, same: Bools, apart: Bools) -> Floats:
    logits = np.zeros((features.size, features.size), np.float32)
    firsts, seconds = np.triu_indices(features.size, 1)
    for start in range(0, len(firsts), _PAIRS_AT_ONCE):
        a, b = firsts[start : start + _PAIRS_AT_ONCE], seconds[start : start + _PAIRS_AT_ONCE]
        logits[a, b] = logits[b, a] = network.logits(features.gather(network.inputs, a, b))
    chances: Floats = expit(logits + leaning).astype(np.float32, copy=False)
    chances[same], chances[apart] = 1, 0
    return chances
