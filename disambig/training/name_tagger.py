"""Fits the tagger of `index` to labelled texts, as an averaged perceptron."""

from collections.abc import Iterable, Sequence

import numpy as np

from ...graph.support.arrays import Bools, Floats, Ints
from ...graph.support.compiled import kernel
from ...graph.text.tokens import tokenise
from ..archive.features import SLOTS, WORD_FEATURES, Capitalised, Describer
from ..archive.tagger import KINDS, TAGS, Tagger, best_tags
from ..names.wording import Wording

Labelled = tuple[str, Sequence[tuple[int, int, str]]]
"""A text, with the start, end and kind of each name in it."""

_ROUNDS, _HIDDEN_SHARE, _FAINTEST = 10, 0.3, 0.6


def fit_tagger(texts: Iterable[Labelled], known: Sequence[tuple[str, str]], seed: int = 0) -> Tagger:
    """`known` has well-known names with their kinds."""
    names, kinds = [name for name, _ in known], np.array([KINDS.index(kind) for _, kind in known])
    describer = Describer(names, kinds)
    examples = [_example(describer, *labelled) for labelled in texts]
    # The last rows of `weights` are the transitions, and the row before them takes the hidden features.
    weights, sums = np.zeros((2, SLOTS + 1 + TAGS, TAGS), np.float32)
    generator, step = np.random.default_rng(seed), 0
    for _ in range(_ROUNDS):
        for at in generator.permutation(len(examples)):
            (_, slots, continues), tags = examples[at]
            slots = slots.copy()
            slots[generator.random(len(slots)) < _HIDDEN_SHARE, :WORD_FEATURES] = SLOTS
            guessed = best_tags(weights, weights[-TAGS:], slots, continues)
            step += 1
            _learn(weights, sums, slots, continues, tags, guessed, step)
            weights[SLOTS] = 0
    averaged = weights - sums / step
    features = np.where(np.abs(averaged[:SLOTS]) < _FAINTEST, 0, averaged[:SLOTS])
    return Tagger(features, averaged[-TAGS:], names, kinds)


def _example(describer: Describer, text: str, names: Sequence[tuple[int, int, str]]) -> tuple[Capitalised, Ints]:
    tokens = tokenise(text)
    wording, tags = Wording(text, tokens), np.zeros(len(tokens.hashes), np.int64)
    for start, stop, kind in names:
        first, end = wording.covering(start, stop)
        tags[first:end] = 2 * KINDS.index(kind) + 2
        tags[first:end][:1] -= 1
    candidates = describer.candidates(text, tokens)
    tags = tags[candidates.places]
    tags[(tags > 0) & (tags % 2 == 0) & ~candidates.continues] -= 1
    return candidates, tags


@kernel
def _learn(weights: Floats, sums: Floats, slots: Ints, continues: Bools, right: Ints, guessed: Ints, step: int) -> None:
    for at in range(len(slots)):
        for tags, change in ((right, 1), (guessed, -1)):
            row = len(weights) - TAGS + (tags[at - 1] if continues[at] else 0)
            weights[row, tags[at]] += change
            sums[row, tags[at]] += change * step
            for slot in slots[at]:
                if right[at] != guessed[at]:
                    weights[slot, tags[at]] += change
                    sums[slot, tags[at]] += change * step
