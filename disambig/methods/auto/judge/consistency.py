"""Makes the pairs' ratings agree with what is known of the pile as a whole."""

from collections.abc import Collection

import numpy as np

from .....graph.support.arrays import Bools, Floats

_CLAIMED, _DECISIVENESS = 0.5, 4


def among_rivals(chances: Floats, apart: Bools) -> Floats:
    """A document cannot be both of two bearers, so its ratings are shared out by how strongly each claims it.

    A bearer's side is made of the documents that are `apart` from just the same others.
    """
    taking_sides = np.flatnonzero(apart.any(axis=1))
    if not len(taking_sides):
        return chances
    _, firsts, sides = np.unique(np.packbits(apart[taking_sides], axis=1), True, True, axis=0)
    claims = np.where(apart, 0, chances)[:, taking_sides] ** _DECISIVENESS
    own = claims @ np.eye(len(firsts), dtype=np.float32)[sides]
    rival = claims @ apart[np.ix_(taking_sides, taking_sides[firsts])]
    shares = np.ones_like(chances)
    shares[:, taking_sides] = ((own + 1e-9) / (own + rival + 1e-9))[:, sides]
    shared: Floats = np.where(apart, 0, chances * np.minimum(shares, shares.T))
    return shared


def flagged_few(flagged: Collection[int], size: int) -> Bools:
    """The flagged documents, unless they are most of the pile: then they are all there is to go by."""
    few = np.zeros(size, bool)
    few[list(flagged)] = 2 * len(flagged) <= size
    return few


def without_glue(chances: Floats, flagged: Bools) -> Floats:
    """A flagged document follows its closest ordinary one, and is no closer to any other than that."""
    if not flagged.any():
        return chances
    everyone, ordinary = np.arange(len(chances)), np.flatnonzero(~flagged)
    hosts = np.where(flagged, ordinary[chances[:, ordinary].argmax(axis=1)], everyone)
    ties = chances[everyone, hosts]
    followed: Floats = np.minimum(chances[np.ix_(hosts, hosts)], np.minimum.outer(ties, ties))
    unclaimed = np.ix_(ties < _CLAIMED, ties < _CLAIMED)
    followed[unclaimed] = chances[unclaimed]
    np.fill_diagonal(followed, 1)
    return followed
