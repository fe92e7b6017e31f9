"""Fits the model to labelled names."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ...graph.arrays import Bools, Floats, Ints
from ...graph.errors import InputError
from ...graph.progress import task
from ..evaluation.corpora import LabelledName
from ..linkage import cut, merge_tree
from ..pile import Pile
from ..settings import Settings
from .comparison import EVIDENCE, Features
from .examples import Example, vary
from .method import Auto, read_and_embed
from .model import Judge, Model, look, look_again
from .perceptron import Perceptron, adapt_perceptron, fit_perceptron
from .stopping import STANDING, best_threshold, standing

PAIRS = 300_000

_PAIRS_PER_DOCUMENT = 20
_SMALL_ENTITY_BIAS = 0.25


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
    """Without `start`, some examples must have embeddings."""
    embedded = [example for example in examples if example.readings[0].vectors]
    ordinary = [example for example in examples if not example.extreme]
    with task("Training", 2) as advance:
        plain = fit_judge(ordinary, pairs, EVIDENCE["meaning"], start.without_embeddings if start else None)
        advance(1)
        if start and not embedded:
            return replace(start, without_embeddings=plain)
        return Model(fit_judge(embedded, pairs, (), start.with_embeddings if start else None), plain)


def fit_judge(
    examples: Sequence[Example], pairs: int, without: Collection[str] = (), start: Judge | None = None
) -> Judge:
    """`without` names the views of the documents that the judge is not to use."""
    features = [example.features for example in examples]
    first = _fit_look(examples, features, pairs, without, start.first_look if start else None)
    ratings = [look(first, example.readings, example.features) for example in examples]
    features = [rating.features for rating in ratings]
    second = _fit_look(examples, features, pairs, without, start.second_look if start else None)
    rows, answers = [], []
    for example, rating in zip(examples, ratings, strict=True):
        chances = look_again(second, rating, example.readings).chances
        merges = merge_tree(chances)
        labels = cut(merges, len(chances), threshold=best_threshold(chances, merges))
        rows.append(standing(chances, labels)[example.judged])
        answers.append(well_placed(example.same, labels[example.judged]))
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
    rng, total = np.random.default_rng(0), sum(example.weight for example in examples)
    rows, answers = [], []
    for example, found in zip(examples, features, strict=True):
        a, b = np.triu_indices(len(example.judged), 1)
        # B-cubed counts documents, not pairs, so a pair from a small entity matters more.
        shares = 1 / example.same.sum(axis=1)
        odds = (shares[a] + shares[b]) ** _SMALL_ENTITY_BIAS
        drawn = rng.choice(len(a), int(np.ceil(pairs * example.weight / total)), p=odds / odds.sum())
        rows.append(found.gather(inputs, example.judged[a[drawn]], example.judged[b[drawn]]))
        answers.append(example.same[a[drawn], b[drawn]])
    return _fit(inputs, rows, answers, start)


def _fit(inputs: list[str], rows: list[Floats], answers: list[Bools], start: Perceptron | None) -> Perceptron:
    table, truth = np.ascontiguousarray(np.concatenate(rows)), np.concatenate(answers)
    return adapt_perceptron(start, table, truth) if start else fit_perceptron(inputs, table, truth)
