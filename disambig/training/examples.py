"""Piles to learn from: each labelled name whole, in samples of every shape, and mixed with other names."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...graph.support.arrays import Bools, Ints
from ..evaluation.corpora import LabelledName
from ..methods.auto.evidence.base import Clues
from ..methods.auto.evidence.features import Features
from ..methods.auto.grouping.copies import Originals

_LARGEST, _LARGEST_MIXTURE = 200, 100
_CROWD_NAMES, _LARGEST_CROWD = (8, 24), 600
_SAMPLE_SIZES = (2, 3, 5, 8, 12, 30)
_MOST_PER_ENTITY = (2, 5, 12, 40)
_BEARERS = (1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 4, 5)
_DOCUMENTS_EACH = (1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 10)
_ALL_DIFFERENT = 0.15


@dataclass
class Example:
    clues: Clues[Any]
    entities: list[frozenset[Hashable]]
    """Empty for a document that was not judged."""
    weight: float = 1

    @classmethod
    def of(cls, name: LabelledName, clues: Clues[Any]) -> Example:
        """Without the copies, which a judge never sees."""
        whole = cls(clues, [name.gold.get(document.id, frozenset()) for document in name.documents])
        return whole.part(Originals(clues).firsts)

    @cached_property
    def features(self) -> Features:
        return self.clues.compare()

    @cached_property
    def judged(self) -> Ints:
        """A page about many bearers says little about any pair."""
        return np.flatnonzero([0 < len(entities) <= 2 for entities in self.entities])

    @cached_property
    def same(self) -> Bools:
        """For all pairs of `judged`."""
        entities = [self.entities[at] for at in self.judged]
        return np.array([[not ours.isdisjoint(theirs) for theirs in entities] for ours in entities], bool)

    def sample(self, size: int, rng: np.random.Generator, weight: float = 1) -> Example:
        return self.part(rng.permutation(len(self.clues))[:size], weight)

    def part(self, places: Sequence[int] | Ints, weight: float = 1) -> Example:
        return Example(self.clues.part(places), [self.entities[at] for at in places], weight)


def vary(names: Sequence[Example], weight: float = 1, mixtures: int = 2, shapes: int = 10) -> list[Example]:
    """Examples whose weights add up to `weight`. The names should be of one kind of document.

    Each name gives so many `mixtures` with others, and so many small piles of chosen `shapes`.
    """
    rng = np.random.default_rng(0)
    examples = [one for name in names for one in _variations(name, names, mixtures, shapes, rng)]
    if mixtures:
        crowds = (_mixture([names[at] for at in rng.permutation(len(names))[:many]], rng) for many in _CROWD_NAMES)
        examples += [crowd.sample(_LARGEST_CROWD, rng, 2) for crowd in crowds]
    examples = [example for example in examples if len(example.judged) > 1]
    for example in examples:
        example.weight *= min(len(example.judged), 60) ** 0.7
    total = sum(example.weight for example in examples)
    for example in examples:
        example.weight *= weight / total
    return examples


def in_shape(entities: Sequence[frozenset[Hashable]], sizes: Sequence[int], rng: np.random.Generator) -> list[int]:
    """The places of so many documents of each of some bearers; none if the name lacks them."""
    members = defaultdict(list)
    for at in rng.permutation(len(entities)).tolist():
        if len(entities[at]) == 1:
            members[entities[at]].append(at)
    pools = list(members.values())
    pools, places = [pools[at] for at in rng.permutation(len(pools))], []
    for size in sorted(sizes, reverse=True):
        pool = next((pool for pool in pools if len(pool) >= size), None)
        if pool is None:
            return []
        pools.remove(pool)
        places += pool[:size]
    return places


def _variations(
    name: Example, names: Sequence[Example], mixtures: int, shapes: int, rng: np.random.Generator
) -> Iterator[Example]:
    yield name.sample(_LARGEST, rng, 4)
    yield from (name.sample(size, rng, 0.5) for size in _SAMPLE_SIZES if len(name.clues) > 1.5 * size)
    for _ in range(shapes):
        yield name.part(in_shape(name.entities, _shape(rng), rng))
    others = [other for other in names if other is not name]
    for _ in range(mixtures if others and len(name.clues) > 15 else 0):
        parts = [name, *(others[at] for at in rng.permutation(len(others))[: rng.integers(1, 4)])]
        yield _mixture(parts, rng).sample(_LARGEST_MIXTURE, rng, 0.6)


def _shape(rng: np.random.Generator) -> list[int]:
    """As a user might collect them: a few documents about each of a few bearers."""
    if rng.random() < _ALL_DIFFERENT:
        return [1] * rng.choice((2, 3, 4, 5, 6, 10))
    bearers = rng.choice(_BEARERS)
    sizes: list[int] = rng.choice(_DOCUMENTS_EACH[2:] if bearers == 1 else _DOCUMENTS_EACH, bearers).tolist()
    return sizes


def _mixture(parts: Sequence[Example], rng: np.random.Generator) -> Example:
    """A reading leaves out its name, so several names make one with more bearers, of more even sizes."""
    readings, labels = [], []
    for number, part in enumerate(parts):
        most, taken = rng.choice(_MOST_PER_ENTITY), defaultdict[frozenset[Hashable], int](int)
        for at in rng.permutation(len(part.clues)):
            entities = part.entities[at]
            taken[entities] += 1
            if entities and taken[entities] <= most:
                readings.append(part.clues.readings[at])
                labels.append(frozenset[Hashable]((number, entity) for entity in entities))
    return Example(type(parts[0].clues)(readings), labels)
