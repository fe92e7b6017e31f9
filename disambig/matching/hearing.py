"""Rates the documents that bear one name beside what is known of the subjects who have that name."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...graph.support.arrays import Floats, Ints
from ...graph.support.threads import lazy
from ...graph.text.tokens import tokenise
from ..methods.auto.cases import Case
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


class Hearing:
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

    @lazy
    def contradicted(self) -> Floats:
        """For each of `subjects` and each searched document, how many of the subject's documents rule it out."""
        counts: Floats = self._membership @ self._apart[:, : len(self.searched)]
        return counts

    def claims(self) -> Floats:
        is_long = [not _is_description(self._pile, at) for at in self._known]
        described = self._membership[:, len(self.searched) :] @ is_long == 0
        return claims(self._chances, self._apart, self._owners, described)

    def evidence(self, subject: int, document: int) -> list[dict[str, Any]]:
        """From the likest of the subject's documents. `document` counts in `searched`."""
        own = np.flatnonzero(self._owners == np.searchsorted(self.subjects, subject))
        likest = own[self._chances[document, own].argmax()]
        rated = int(self._rated[likest]), int(self._rated[document])
        pair = int(self._known[likest - len(self.searched)]), int(self.searched[document])
        return [dict(COPIES)] if rated[0] == rated[1] else self._scales.evidence(pair, rated)

    @lazy
    def _membership(self) -> Floats:
        return (np.arange(len(self.subjects))[:, None] == self._owners).astype(np.float32)

    @lazy
    def _scales(self) -> Scales:
        return Scales(self._pile, self._case, self._rating)


def hearings(searched: Pile, portraits: Sequence[Portrait], settings: Settings) -> Iterator[Hearing]:
    """A large pile is heard a block at a time, each with the subjects that are most like its documents."""
    items = [item for portrait in portraits for item in portrait.items]
    documents, bearers = [document for document, _ in items], [bearer for _, bearer in items]
    tokens = [tokenise(document.content) for document in documents]
    pile = Pile(
        searched.name,
        searched.documents + documents,
        aliases=searched.aliases,
        bearers=searched.bearers + bearers,
        whole_tokens=searched.whole_tokens + tokens,
    )
    case = Auto().case(pile, settings)
    owners = np.repeat([UNKNOWN, *range(len(portraits))], [len(searched), *(len(one.items) for one in portraits)])
    known, candidates = np.arange(len(searched), len(pile)), Candidates(case.clues)
    order = np.array(sorted(range(len(searched)), key=lambda at: case.clues.readings[at].key))
    for block in np.array_split(order, -(-len(order) // _SEARCHED_AT_ONCE)):
        yield Hearing(pile, case, owners, block, candidates.for_newcomers(block, known, owners, BLOCK - len(block)))


def _is_description(pile: Pile, at: int) -> bool:
    return len(pile.texts[at]) <= LONGEST_DESCRIPTION and pile.bearers[at].author is None
