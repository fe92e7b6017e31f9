"""Makes namesakes of bearers who have different names, by giving them one."""

import random
from collections.abc import Mapping, Sequence

from ...document import Document
from ...evaluation.corpora import LabelledName

PLACEHOLDER = "John Doe"

Bearers = Mapping[str, Sequence[str]]
"""Each bearer's texts, with `PLACEHOLDER` for its name."""


def as_one_name(bearers: Bearers, name: str = PLACEHOLDER) -> LabelledName:
    rows = [(bearer, text) for bearer, texts in bearers.items() for text in texts]
    return LabelledName(
        name,
        [Document(str(at), text) for at, (_, text) in enumerate(rows)],
        {str(at): frozenset([bearer]) for at, (bearer, _) in enumerate(rows)},
    )


def skewed_sizes(rng: random.Random, largest: float) -> list[int]:
    """They fall off by a power law, as those of real namesakes do."""
    steepness = rng.uniform(0.4, 1.6)
    return [max(round(largest / rank**steepness), 1) for rank in range(1, rng.choice([4, 6, 8, 12, 20, 30]) + 1)]


def draw_bearers(waiting: list[str], counts: Mapping[str, int], sizes: Sequence[int]) -> dict[str, int]:
    """For each size, the first of `waiting` that has about so many texts, which leaves the list."""
    drawn = {}
    for size in sizes[: len(waiting)]:
        fitting = (at for at, bearer in enumerate(waiting) if size <= counts[bearer] <= 3 * size + 3)
        bearer = waiting.pop(next(fitting, 0))
        drawn[bearer] = min(size, counts[bearer])
    return drawn
