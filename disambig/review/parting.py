"""Divides ties that cannot all be one entity, moving as few as the evidence asks."""

from collections.abc import Callable, Sequence

import numpy as np

from ...graph.support.arrays import Floats, Ints
from ..methods.linkage import affinities
from ..results.reopening import CLEARLY_CLOSER
from .constraints import Groups
from .rules import Rule

Rated = Callable[[], tuple[list[str], Floats]]
"""The keys of some ties, and their chances of being one bearer. It is only called if that matters."""

_STAYS = 0


def divided(keys: Sequence[str], rules: Sequence[Rule], rated: Rated, staying: str | None = None) -> list[list[str]]:
    """Of two that must be apart the less typical leaves. Others follow only if they are clearly nearer to it."""
    groups = Groups(keys, rules)
    roots = list(groups.members)
    if not any(groups.foes.values()):
        return [list(keys)]
    numbers = {root: number for number, root in enumerate(roots)}
    foes = [[numbers[foe] for foe in groups.foes[root]] for root in roots]
    totals, sizes = _between(groups, numbers, *rated())
    typicality = totals.sum(axis=1) + [len(groups.members[root]) for root in roots]
    if staying:
        typicality[numbers[groups.root(staying)]] = np.inf
    sides = np.full(len(roots), -1)
    for unit in sorted(range(len(roots)), key=lambda unit: (-typicality[unit], roots[unit])):
        sides[unit] = _first_side(unit, sides, set(sides[foes[unit]].tolist()), totals, sizes)
    _follow(sides, foes, totals, sizes)
    parts: dict[int, list[str]] = {}
    for key in keys:
        parts.setdefault(int(sides[numbers[groups.root(key)]]), []).append(key)
    return list(parts.values())


def _between(groups: Groups, numbers: dict[str, int], keys: list[str], chances: Floats) -> tuple[Floats, Ints]:
    """The sums of the chances between the units that the rules bind, and how many rated ties each has."""
    from scipy.sparse import csr_array

    units = {key: numbers[root] for root, members in groups.members.items() for key in members}
    columns = [at for at, key in enumerate(keys) if key in units]
    rows = np.array([units[keys[at]] for at in columns], np.int64)
    membership = csr_array((np.ones(len(rows), np.float32), (rows, columns)), (len(numbers), len(keys)))
    totals = membership @ (membership @ chances).T
    np.fill_diagonal(totals, 0)
    return totals, np.bincount(rows, minlength=len(numbers))


def _first_side(unit: int, sides: Ints, barred: set[int], totals: Floats, sizes: Ints) -> int:
    """Those that must leave go together only if they are more likely one bearer than not."""
    if _STAYS not in barred:
        return _STAYS
    open_sides = [side for side in range(1, sides.max() + 1) if side not in barred]
    nearness = [
        totals[unit, sides == side].sum() / max(sizes[unit] * sizes[sides == side].sum(), 1) for side in open_sides
    ]
    return open_sides[int(np.argmax(nearness))] if max(nearness, default=0) > 0.5 else int(sides.max()) + 1


def _follow(sides: Ints, foes: list[list[int]], totals: Floats, sizes: Ints) -> None:
    """One at a time, the clearest case first, since each that leaves changes what the others are near to."""
    sums = affinities(totals, sides) * np.bincount(sides)
    free = (sides == _STAYS) & (sizes > 0) & np.array([not own for own in foes])
    while free.any():
        counts = np.bincount(sides, sizes)
        leads = sums[:, 1:] / np.maximum(counts[1:], 1)
        leads -= (CLEARLY_CLOSER * sums[:, _STAYS] / np.maximum(counts[_STAYS] - sizes, 1))[:, None]
        leads[~free] = 0
        unit, side = np.unravel_index(leads.argmax(), leads.shape)
        if leads[unit, side] <= 0:
            return
        sides[unit], free[unit] = side + 1, False
        sums[:, _STAYS] -= totals[:, unit]
        sums[:, side + 1] += totals[:, unit]
