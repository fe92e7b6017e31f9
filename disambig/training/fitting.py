"""Fits a judge to examples."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ...graph.support.arrays import Bools, Floats, Ints
from ..methods.auto.evidence.features import Features
from ..methods.auto.judge.judge import Judge, look, look_again
from ..methods.auto.judge.perceptron import Perceptron, adapt_perceptron, fit_perceptron
from ..methods.auto.judge.stopping import STANDING, best_stop, standing
from ..methods.linkage import cut, merge_tree
from .examples import Example

PAIRS = 700_000

_OTHER_CUTS = 0.2


class Manner(NamedTuple):
    small_entity_bias: float = 0.25
    noise: float = 0.3
    """Blurred features make a judge that holds better on unseen kinds of document."""


_USUAL = Manner()


def fit_judge(
    examples: Sequence[Example],
    pairs: int,
    without: Collection[str] = (),
    start: Judge | None = None,
    manner: Manner = _USUAL,
) -> Judge:
    """`without` names the views of the documents that the judge is not to use."""
    features = [example.features for example in examples]
    first = _fit_look(examples, features, pairs, without, start.first_look if start else None, manner)
    ratings = [look(first, example.clues, example.features) for example in examples]
    features = [rating.features for rating in ratings]
    second = _fit_look(examples, features, pairs, without, start.second_look if start else None, manner)
    rng, rows, answers = np.random.default_rng(0), [], []
    inputs = start.confidence.inputs if start else STANDING
    for example, rating, draws in zip(examples, ratings, _draws(examples, pairs // 3), strict=True):
        chances = look_again(second, rating).chances
        merges, threshold = best_stop(chances, merge_tree(chances, apart=rating.apart))
        # Users cut elsewhere, and their confidences are worked out again.
        labels = cut(merges, len(chances), threshold=rng.random() if rng.random() < _OTHER_CUTS else threshold)
        drawn = rng.choice(len(example.judged), draws)
        rows.append(standing(chances, labels)[example.judged[drawn]][:, [STANDING.index(name) for name in inputs]])
        answers.append(well_placed(example.same, labels[example.judged])[drawn])
    return Judge(first, second, _fit(inputs, rows, answers, start.confidence if start else None))


def well_placed(same: Bools, labels: Ints) -> Bools:
    """Most of the document's group means its bearer, and the group has most of that bearer's documents."""
    together = labels[:, None] == labels
    placed: Bools = 2 * (same & together).sum(axis=1) > np.maximum(same.sum(axis=1), together.sum(axis=1))
    return placed


def _fit_look(
    examples: Sequence[Example],
    features: Sequence[Features],
    pairs: int,
    without: Collection[str],
    start: Perceptron | None,
    manner: Manner,
) -> Perceptron:
    offered = [name for name in features[0].names if name.partition("/")[0] not in without]
    inputs = start.inputs if start else offered
    rng, rows, answers = np.random.default_rng(0), [], []
    for example, found, draws in zip(examples, features, _draws(examples, pairs), strict=True):
        a, b = np.triu_indices(len(example.judged), 1)
        # B-cubed counts documents, not pairs, so a pair from a small entity matters more.
        shares = 1 / example.same.sum(axis=1)
        odds = (shares[a] + shares[b]) ** manner.small_entity_bias
        drawn = rng.choice(len(a), draws, p=odds / odds.sum())
        rows.append(found.gather(inputs, example.judged[a[drawn]], example.judged[b[drawn]]))
        answers.append(example.same[a[drawn], b[drawn]])
    return _fit(inputs, rows, answers, start, manner.noise)


def _draws(examples: Sequence[Example], total: int) -> list[int]:
    """Each example's share of `total`, by its weight."""
    weights = np.array([example.weight for example in examples])
    draws: list[int] = np.ceil(total * weights / weights.sum()).astype(int).tolist()
    return draws


def _fit(
    inputs: list[str], rows: list[Floats], answers: list[Bools], start: Perceptron | None, noise: float = 0
) -> Perceptron:
    table, truth = np.ascontiguousarray(np.concatenate(rows)), np.concatenate(answers)
    return adapt_perceptron(start, table, truth) if start else fit_perceptron(inputs, table, truth, noise)
