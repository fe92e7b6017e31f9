"""Piles to learn from: each labelled name whole, in small samples, and mixed with other names."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...graph.support.arrays import Bools, Ints
from ..methods.auto.evidence.comparison import Features, compare
from ..methods.auto.evidence.reading import Reading

_LARGEST, _LARGEST_MIXTURE = 200, 100
_CROWD_NAMES, _LARGEST_CROWD = (8, 14, 24), 600
_SAMPLE_SIZES = (2, 3, 3, 5, 5, 12, 30)
_MOST_PER_ENTITY = (2, 5, 12, 40)


@dataclass
class Example:
    readings: list[Reading]
    entities: list[frozenset[Hashable]]
    """Empty for a document that was not judged."""
    weight: float = 1
    extreme: bool = False
    """Made to have one bearer, or one a document. Words alone cannot tell these apart in short texts."""

    @cached_property
    def features(self) -> Features:
        return compare(self.readings)

    @cached_property
    def judged(self) -> Ints:
        """A page about many bearers says little about any pair."""
        return np.flatnonzero([0 < len(entities) <= 2 for entities in self.entities])

    @cached_property
    def same(self) -> Bools:
        """For all pairs of `judged`."""
        entities = [self.entities[at] for at in self.judged]
        return np.array([[not ours.isdisjoint(theirs) for theirs in entities] for ours in entities], bool)

    def sample(self, size: int, rng: np.random.Generator, weight: float = 1) -> "Example":
        return self.part(rng.permutation(len(self.readings))[:size], weight)

    def part(self, places: Sequence[int] | Ints, weight: float = 1) -> "Example":
        return Example([self.readings[at] for at in places], [self.entities[at] for at in places], weight)


def vary(names: Sequence[Example], weight: float = 1, mixtures: int = 2) -> list[Example]:
    """Examples whose weights add up to `weight`. The names should be of one kind of document."""
    rng = np.random.default_rng(0)
    examples = [one for name in names for one in _variations(name, names, mixtures, rng) if len(one.judged) > 1]
    if mixtures:
        crowds = (_mixture([names[at] for at in rng.permutation(len(names))[:many]], rng) for many in _CROWD_NAMES)
        examples += [crowd.sample(_LARGEST_CROWD, rng, 2) for crowd in crowds]
    for example in examples:
        example.weight *= min(len(example.judged), 60) ** 0.7
    total = sum(example.weight for example in examples)
    for example in examples:
        example.weight *= weight / total
    return examples


def _variations(name: Example, names: Sequence[Example], mixtures: int, rng: np.random.Generator) -> Iterator[Example]:
    yield name.sample(_LARGEST, rng, 2.5)
    yield from (name.sample(size, rng, 0.5) for size in _SAMPLE_SIZES if len(name.readings) > 1.5 * size)
    if mixtures:
        yield _best_known(name, int(rng.integers(2, 6)), (3, 4, 6), rng)
        yield replace(_best_known(name, 1, (3, 4, 7), rng), weight=0.6, extreme=True)
        yield replace(_best_known(name, 1, (12, 25), rng), weight=0.25, extreme=True)
        yield replace(_best_known(name, int(rng.integers(2, 5)), (1,), rng), weight=0.5, extreme=True)
        yield replace(_best_known(name, int(rng.integers(4, 16)), (1,), rng), extreme=True)
    others = [other for other in names if other is not name]
    for _ in range(mixtures if others and len(name.readings) > 15 else 0):
        parts = [name, *(others[at] for at in rng.permutation(len(others))[: rng.integers(1, 4)])]
        yield _mixture(parts, rng).sample(_LARGEST_MIXTURE, rng, 0.6)


def _best_known(name: Example, bearers: int, caps: Sequence[int], rng: np.random.Generator) -> Example:
    """As a user might collect them: a few documents about each of the best known bearers."""
    counts = Counter(entities for entities in name.entities if len(entities) == 1)
    best_known = {entities for entities, _ in counts.most_common(bearers)}
    entities = [entities if entities in best_known else frozenset() for entities in name.entities]
    return _mixture([Example(name.readings, entities)], rng, caps)


def _mixture(parts: Sequence[Example], rng: np.random.Generator, caps: Sequence[int] = _MOST_PER_ENTITY) -> Example:
    """A reading leaves out its name, so several names make one with more bearers, of more even sizes."""
    mixture = Example([], [])
    for number, part in enumerate(parts):
        most, taken = rng.choice(caps), Counter[frozenset[Hashable]]()
        for at in rng.permutation(len(part.readings)):
            entities = part.entities[at]
            taken[entities] += 1
            if entities and taken[entities] <= most:
                mixture.readings.append(part.readings[at])
                mixture.entities.append(frozenset((number, entity) for entity in entities))
    return mixture
