"""Fits the model to labelled names."""

from collections.abc import Collection, Sequence

import numpy as np

from ...graph.errors import InputError
from ...graph.support.arrays import Bools, Floats, Ints
from ...graph.support.progress import task
from ..evaluation.corpora import LabelledName
from ..methods.auto.encoders.catalogue import ENGLISH, MULTILINGUAL
from ..methods.auto.evidence.comparison import EVIDENCE, Features
from ..methods.auto.judge.model import Judge, Model, look, look_again
from ..methods.auto.judge.perceptron import Perceptron, adapt_perceptron, fit_perceptron
from ..methods.auto.judge.stopping import STANDING, best_stop, standing
from ..methods.auto.method import Auto, read_and_embed
from ..methods.linkage import cut, merge_tree
from ..pile import Pile
from ..settings import Settings
from .examples import Example, vary

PAIRS = 700_000

_PAIRS_PER_DOCUMENT = 20
_SMALL_ENTITY_BIAS = 0.25
# Blurred features make a judge that holds better on unseen kinds of document.
_NOISE = 0.2


def train(names: Sequence[LabelledName], settings: Settings | None = None) -> Model:
    """Adapts the shipped model, or that of the option `model`, to labelled names, such as those of `read_corpus`."""
    settings = settings or Settings()
    Auto().check_options(settings)
    start = Auto().model(settings)
    read = []
    with task("Reading the names", len(names)) as advance:
        for name in names:
            read.append(read_example(name, settings))
            advance(1)
    examples = vary(read, mixtures=0)
    if not any(one.same.sum() > len(one.same) for one in examples) or all(one.same.all() for one in examples):
        raise InputError(
            "There is too little to learn from. The labels must show, under one name, two documents about one "
            "entity, and two about different entities."
        )
    pairs = min(PAIRS, _PAIRS_PER_DOCUMENT * sum(len(name.judged) for name in read))
    return fit_model(examples, pairs, start)


def read_example(name: LabelledName, settings: Settings) -> Example:
    readings = read_and_embed(Pile(name.name, name.documents), settings)
    return Example(readings, [name.gold.get(document.id, frozenset()) for document in name.documents])


def fit_model(examples: Sequence[Example], pairs: int = PAIRS, start: Model | None = None) -> Model:
    """Without `start`, there must be examples from each embedding model."""
    lessons = {
        "with_embeddings": ([one for one in examples if one.readings[0].embedded_by == ENGLISH], ()),
        "with_multilingual_embeddings": ([one for one in examples if one.readings[0].embedded_by == MULTILINGUAL], ()),
        "without_embeddings": ([one for one in examples if not one.extreme], EVIDENCE["meaning"]),
    }
    judges = dict(vars(start)) if start else {}
    with task("Training", len(lessons)) as advance:
        for name, (chosen, without) in lessons.items():
            if chosen:
                judges[name] = fit_judge(chosen, pairs, without, judges.get(name))
            advance(1)
    return Model(**judges)


def fit_judge(
    examples: Sequence[Example], pairs: int, without: Collection[str] = (), start: Judge | None = None
) -> Judge:
    """`without` names the views of the documents that the judge is not to use."""
    features = [example.features for example in examples]
    first = _fit_look(examples, features, pairs, without, start.first_look if start else None)
    ratings = [look(first, example.readings, example.features) for example in examples]
    features = [rating.features for rating in ratings]
    second = _fit_look(examples, features, pairs, without, start.second_look if start else None)
    rng, rows, answers = np.random.default_rng(0), [], []
    for example, rating, draws in zip(examples, ratings, _draws(examples, pairs // 3), strict=True):
        chances = look_again(second, rating, example.readings).chances
        merges, threshold = best_stop(chances, merge_tree(chances))
        labels = cut(merges, len(chances), threshold=threshold)
        drawn = rng.choice(len(example.judged), draws)
        rows.append(standing(chances, labels)[example.judged[drawn]])
        answers.append(well_placed(example.same, labels[example.judged])[drawn])
    return Judge(first, second, _fit(STANDING, rows, answers, start.confidence if start else None))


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
) -> Perceptron:
    offered = [name for name in features[0].names if name.partition("/")[0] not in without]
    inputs = start.inputs if start else offered
    rng, rows, answers = np.random.default_rng(0), [], []
    for example, found, draws in zip(examples, features, _draws(examples, pairs), strict=True):
        a, b = np.triu_indices(len(example.judged), 1)
        # B-cubed counts documents, not pairs, so a pair from a small entity matters more.
        shares = 1 / example.same.sum(axis=1)
        odds = (shares[a] + shares[b]) ** _SMALL_ENTITY_BIAS
        drawn = rng.choice(len(a), draws, p=odds / odds.sum())
        rows.append(found.gather(inputs, example.judged[a[drawn]], example.judged[b[drawn]]))
        answers.append(example.same[a[drawn], b[drawn]])
    return _fit(inputs, rows, answers, start, _NOISE)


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
