"""Adapts the model to a user's own labels."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...graph.errors import InputError
from ...graph.support.progress import task
from ..evaluation.corpora import LabelledName
from ..methods.auto.cases import open_case
from ..methods.auto.evidence.records.comparison import own_field_inputs
from ..methods.auto.evidence.records.own_fields import repeating_fields
from ..methods.auto.evidence.records.reading import is_records
from ..methods.auto.judge.judge import Judge
from ..methods.auto.judge.model import RECORDS, Model
from ..methods.auto.judge.perceptron import Perceptron
from ..methods.auto.method import Auto
from ..pile import Pile
from ..settings import Settings
from .examples import Example, vary
from .fitting import PAIRS, fit_judge

_PAIRS_PER_DOCUMENT = 20
_NEW_SCALE = 0.2
"""Small, so that the short steps of adapting are enough for an input that starts with no weight."""


def train(names: Sequence[LabelledName], settings: Settings | None = None) -> Model:
    """Adapts the shipped model, or that of the option `model`, to labelled names, such as those of `read_corpus`.

    Only the judges that would rate these names change. That of records also learns to read their own columns.
    """
    settings = settings or Settings()
    Auto().check_options(settings)
    start, read = Auto().model(settings), defaultdict(list)
    piles = [Pile(name.name, name.documents) for name in names]
    if records := [document for pile in piles if is_records(pile) for document in pile.documents]:
        reading = Model(start.judges | {RECORDS: _with_fields(start.judge(RECORDS), repeating_fields(records))})
    else:
        reading = start
    embeddings, folder = Auto().option(settings, "embeddings"), Auto().option(settings, "embedding_folder")
    with task("Reading the names", len(names)) as advance:
        for name, pile in zip(names, piles, strict=True):
            case = open_case(pile, settings, reading, embeddings, str(folder) if folder else None)
            read[case.judge_name].append(Example.of(name, case.clues))
            advance(1)
    lessons = {judge: found for judge, found in read.items() if _show_a_contrast(found)}
    if not lessons:
        raise InputError(
            "There is too little to learn from. The labels must show, under one name, two documents about one "
            "entity, and two about different entities."
        )
    judges = dict(start.judges)
    with task("Training", len(lessons)) as advance:
        for judge, found in lessons.items():
            pairs = min(PAIRS, _PAIRS_PER_DOCUMENT * sum(len(name.judged) for name in found))
            judges[judge] = fit_judge(vary(found, mixtures=0, shapes=2), pairs, start=reading.judge(judge))
            advance(1)
    return Model(judges, "trained")


def _with_fields(judge: Judge, keys: Sequence[str]) -> Judge:
    """It rates as before until it is trained."""
    inputs = [name for key in keys for name in own_field_inputs(key)]
    return replace(
        judge, first_look=_widened(judge.first_look, inputs), second_look=_widened(judge.second_look, inputs)
    )


def _widened(network: Perceptron, inputs: Sequence[str]) -> Perceptron:
    new = [name for name in inputs if name not in network.inputs]
    return replace(
        network,
        inputs=network.inputs + new,
        means=np.pad(network.means, (0, len(new))),
        scales=np.pad(network.scales, (0, len(new)), constant_values=_NEW_SCALE),
        hidden=np.pad(network.hidden, ((0, len(new)), (0, 0))),
    )


def _show_a_contrast(names: Sequence[Example]) -> bool:
    return any(name.same.sum() > len(name.same) for name in names) and not all(name.same.all() for name in names)
