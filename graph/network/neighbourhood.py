"""A concept's link neighbourhood, small enough to draw."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..support.arrays import Ints, positions_in
from .cache import Cache
from .relatedness import milne_witten, shared_inlink_counts, shared_inlinks


@dataclass(frozen=True)
class Neighbour:
    title: str
    inlinks: int
    relatedness: float
    """To the centre."""
    direction: Literal["in", "out", "both"]


@dataclass(frozen=True)
class Link:
    source: str
    target: str
    relatedness: float


@dataclass(frozen=True)
class Neighbourhood:
    title: str
    inlinks: int
    total: int
    """How many neighbours there are; `neighbours` holds the most related of them."""
    neighbours: list[Neighbour]
    links: list[Link]
    """Every link among the centre and `neighbours`."""


def neighbourhood(cache: Cache, centre: int, limit: int) -> Neighbourhood:
    incoming, outgoing = cache.inlinks_of(centre), _outlinks(cache, np.array([centre]))[1]
    rows = np.union1d(incoming, outgoing)
    counts = cache.inlink_counts(rows)
    values = milne_witten(len(incoming), counts, shared_inlink_counts(cache, centre)[rows], len(cache))
    best = np.lexsort((-counts, -values))[:limit]
    shown = rows[best]
    directions = np.isin(shown, incoming) + 2 * np.isin(shown, outgoing)
    neighbours = [
        Neighbour(title, int(counts[at]), float(values[at]), "in" if way == 1 else "out" if way == 2 else "both")
        for title, at, way in zip(cache.titles(shown), best, directions, strict=True)
    ]
    [title] = cache.titles(np.array([centre]))
    return Neighbourhood(title, len(incoming), len(rows), neighbours, _links(cache, np.append(shown, centre)))


def _outlinks(cache: Cache, rows: Ints) -> tuple[Ints, Ints]:
    positions, lengths = positions_in(cache.outlink_offsets, rows)
    return np.repeat(rows, lengths), cache.outlinks[positions]


def _links(cache: Cache, rows: Ints) -> list[Link]:
    sources, targets = _outlinks(cache, rows)
    inside = np.isin(targets, rows)
    sources, targets = sources[inside], targets[inside]
    shared = [len(shared_inlinks(cache, a, b)) for a, b in zip(sources, targets, strict=True)]
    values = milne_witten(cache.inlink_counts(sources), cache.inlink_counts(targets), shared, len(cache))
    return list(map(Link, cache.titles(sources), cache.titles(targets), values.tolist(), strict=True))
