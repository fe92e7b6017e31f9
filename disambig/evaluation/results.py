"""What an evaluation found, and how sure it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...graph.support.arrays import Floats
from .scores import Scores, mean_scores

_RESAMPLES = 2000


@dataclass(frozen=True)
class NameResult:
    name: str
    documents: int
    """Those that the gold judges."""
    entities: int
    clusters: int
    """Those that hold a judged document."""
    scores: Scores
    threshold: float | None = None


@dataclass(frozen=True)
class Evaluation:
    method: str
    names: list[NameResult]
    curve: dict[float, Scores] = field(default_factory=dict)
    """The mean scores at each merging threshold, where they were asked for and the method has a dendrogram."""

    @property
    def mean(self) -> Scores:
        return mean_scores(name.scores for name in self.names)

    def interval(self, baseline: Evaluation | None = None) -> tuple[Scores, Scores] | None:
        """The 95% bootstrap interval over names of `mean`, or of its lead over a baseline on the same names.

        One name gives none.
        """
        if len(self.names) < 2:
            return None
        values = _table(self.names) - (_table(baseline.names) if baseline else 0)
        generator = np.random.default_rng(0)
        means = [values[generator.integers(len(values), size=len(values))].mean(axis=0) for _ in range(_RESAMPLES)]
        low, high = np.percentile(means, [2.5, 97.5], axis=0).tolist()
        return Scores(*low), Scores(*high)

    def to_dict(self, baseline: Evaluation | None = None) -> dict[str, Any]:
        names = [
            {key: value for key, value in vars(name).items() if key != "scores"} | name.scores._asdict()
            for name in self.names
        ]
        data = {"method": self.method, "mean": self.mean._asdict(), "interval": _by_measure(self.interval())}
        if baseline:
            data["lead"] = {"over": baseline.method, "interval": _by_measure(self.interval(baseline))}
        return data | {"names": names}


def _table(names: Sequence[NameResult]) -> Floats:
    return np.array([name.scores for name in names])


def _by_measure(interval: tuple[Scores, Scores] | None) -> dict[str, list[float]] | None:
    if interval is None:
        return None
    return {measure: [low, high] for measure, low, high in zip(Scores._fields, *interval, strict=True)}
