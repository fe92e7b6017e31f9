"""Chooses among candidate articles, with "none of these" always among the answers."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...graph.errors import check_format
from ...graph.support.arrays import Floats, Ints
from ...graph.support.compiled import kernel

CHOOSER_FORMAT = 1

Features = Mapping[str, ArrayLike]
"""By name, one value for each candidate."""


class Chooser(NamedTuple):
    """Scores each candidate with one hidden layer beside a linear term. "None" scores 0."""

    inputs: list[str]
    means: Floats
    scales: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    direct: Floats
    bias: Floats

    def scores(self, features: Features) -> Floats:
        rows = (table_of(features, self.inputs) - self.means) / self.scales
        scores: Floats = np.tanh(rows @ self.hidden + self.hidden_bias) @ self.output + rows @ self.direct + self.bias
        return scores

    def save(self, path: Path) -> None:
        arrays = {key: np.round(value, 4).tolist() for key, value in self._asdict().items() if key != "inputs"}
        path.write_text(json.dumps({"format_version": CHOOSER_FORMAT, "inputs": self.inputs, **arrays}) + "\n", "utf-8")


@cache
def load_chooser(path: Path) -> Chooser:
    data = json.loads(path.read_bytes())
    check_format("model", data.pop("format_version"), CHOOSER_FORMAT)
    return Chooser(data.pop("inputs"), **{key: np.array(value, np.float32) for key, value in data.items()})


def table_of(features: Features, inputs: list[str]) -> Floats:
    return np.array([features[name] for name in inputs], np.float32).T


def probabilities(scores: Floats, questions: Ints) -> Floats:
    """`questions` numbers what each candidate is a candidate for. What a question's leave of 1 is that of "none"."""
    odds = np.exp(np.minimum(scores, 30, dtype=np.float64))
    shares: Floats = odds / (1 + np.bincount(questions, odds))[questions]
    return shares


def best_of(values: Floats, questions: Ints, most: int = 1) -> Ints:
    """The places of each question's `most` highest values, by question and then from the highest down."""
    counts = np.bincount(questions)
    places = np.full((len(counts), min(most, int(counts.max(initial=0)))), -1)
    _rank(np.array(values, np.float64), np.array(questions, np.int64), places)
    best: Ints = places[places >= 0]
    return best


@kernel
def _rank(values: Floats, questions: Ints, places: Ints) -> None:
    """Inserts each candidate into its question's row, behind those that are as high."""
    for at in range(len(values)):
        row = places[questions[at]]
        rank = len(row)
        while rank and (row[rank - 1] < 0 or values[row[rank - 1]] < values[at]):
            rank -= 1
            if rank + 1 < len(row):
                row[rank + 1] = row[rank]
        if rank < len(row):
            row[rank] = at
