"""Rates the documents that bear one name beside what is known of the subjects who have that name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ...graph.support.arrays import Floats, Ints
from ...graph.text.tokens import tokenise
from ..methods.auto.cases import Case
from ..methods.auto.encoders.encoder import WIDTH
from ..methods.auto.evidence.base import Reading
from ..methods.auto.evidence.features import bag_shares
from ..methods.auto.grouping.blocks import BLOCK
from ..methods.auto.grouping.candidates import Candidates
from ..methods.auto.grouping.copies import Originals
from ..methods.auto.method import Auto
from ..methods.auto.weighing import COPIES, Scales
from ..pile import Pile
from ..settings import Settings
from .odds import UNKNOWN, claims
from .portraits import LONGEST_DESCRIPTION, Portrait

_SEARCHED_AT_ONCE = int(0.7 * BLOCK)


class Sitting:
    """One block of a pile that starts with the searched documents, and ends with the subjects' own."""

    def __init__(self, pile: Pile, case: Case, owners: Ints, searched: Ints, known: Ints) -> None:
        self._pile, self._case, self.searched, self._known = pile, case, searched, known
        places = np.concatenate([searched, known])
        originals = Originals(case.clues.part(places))
        self._rated, self._rating = originals.places, case.judge.rate(originals.clues)
        self._chances = self._rating.chances[np.ix_(self._rated, self._rated)]
        self._apart = self._rating.apart[np.ix_(self._rated, self._rated)]
        self.subjects, numbers = np.unique(owners[known], return_inverse=True)
        """Those that have documents in this block."""
        self._owners = np.concatenate([np.full(len(searched), UNKNOWN), numbers])

    @property
    def among_searched(self) -> Floats:
        return self._chances[: len(self.searched), : len(self.searched)]

    @cached_property
    def contradicted(self) -> Floats:
        """For each of `subjects` and each searched document, how many of the subject's documents rule it out."""
        counts: Floats = self._membership @ self._apart[:, : len(self.searched)]
        return counts

    def claims(self) -> Floats:
        is_long = [not _is_description(self._pile, at) for at in self._known]
        described = self._membership[:, len(self.searched) :] @ is_long == 0
        return claims(self._chances, self._apart, self._owners, described, self._likenesses())

    def evidence(self, subject: int, document: int) -> list[dict[str, Any]]:
        """From the likest of the subject's documents. `document` counts in `searched`."""
        own = np.flatnonzero(self._owners == np.searchsorted(self.subjects, subject))
        likest = own[self._chances[document, own].argmax()]
        rated = int(self._rated[likest]), int(self._rated[document])
        pair = int(self._known[likest - len(self.searched)]), int(self.searched[document])
        return [dict(COPIES)] if rated[0] == rated[1] else self._scales.evidence(pair, rated)

    def _likenesses(self) -> list[Floats]:
        """The judge knows documents of one length best, so a description's words and meaning are also given plain."""
        clues = self._case.clues
        known, searched = ([clues.readings[at] for at in places] for places in (self._known, self.searched))
        words = bag_shares(*([one.bags[clues.searched_view] for one in side] for side in (known, searched)))
        views = sorted({view for one in known for view in one.vectors})
        ours, theirs = (_joined_vectors(side, views) for side in (known, searched))
        return [np.sqrt(words), ours @ theirs.T / max(len(views), 1)]

    @cached_property
    def _membership(self) -> Floats:
        owned: Floats = (np.arange(len(self.subjects))[:, None] == self._owners).astype(np.float32)
        return owned

    @cached_property
    def _scales(self) -> Scales:
        return Scales(self._pile, self._case, self._rating)


def with_portraits(searched: Pile, portraits: Sequence[Portrait]) -> Pile:
    items = [item for portrait in portraits for item in portrait.items]
    # Two subjects' documents may have one id.
    documents = [replace(document, id=f"{document.id} {at}") for at, (document, _) in enumerate(items)]
    bearers = [bearer for _, bearer in items]
    tokens = [tokenise(document.content) for document in documents]
    return Pile(
        searched.name,
        searched.documents + documents,
        aliases=searched.aliases,
        bearers=searched.bearers + bearers,
        whole_tokens=searched.whole_tokens + tokens,
    )


def sittings(searched: Pile, portraits: Sequence[Portrait], settings: Settings) -> Iterator[Sitting]:
    """A large pile is heard a block at a time, each with the subjects that are most like its documents."""
    pile = with_portraits(searched, portraits)
    case = Auto().case(pile, settings)
    owners = np.repeat([UNKNOWN, *range(len(portraits))], [len(searched), *(len(one.items) for one in portraits)])
    known, candidates = np.arange(len(searched), len(pile)), Candidates(case.clues)
    order = np.array(sorted(range(len(searched)), key=lambda at: case.clues.readings[at].key))
    for block in np.array_split(order, -(-len(order) // _SEARCHED_AT_ONCE)):
        yield Sitting(pile, case, owners, block, candidates.for_newcomers(block, known, owners, BLOCK - len(block)))


def _joined_vectors(readings: Sequence[Reading], views: Sequence[str]) -> Floats:
    """Zeros stand in for a vector that a reading lacks."""
    joined = np.zeros((len(readings), len(views), WIDTH), np.float32)
    for row, reading in zip(joined, readings, strict=True):
        for cell, vector in zip(row, (reading.vectors.get(view, ()) for view in views), strict=True):
            cell[: len(vector)] = vector
    return joined.reshape(len(readings), -1)


def _is_description(pile: Pile, at: int) -> bool:
    return len(pile.texts[at]) <= LONGEST_DESCRIPTION and pile.bearers[at].author is None
