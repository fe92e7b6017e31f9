"""The verdicts of one sitting, with their passages and reasons."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...graph.runs.model import Observation, Tie
from ...graph.support.arrays import Floats
from ...graph.support.odds import logit
from ..document import Document
from ..methods.auto.judge.perceptron import Perceptron
from ..names.bearers import Bearer
from ..pile import Pile
from ..results.frames import passage_of
from .ages import AgeClue, StatedAges
from .answers import MAYBE, Verdict, verdict_on
from .facts import Particulars, deciding_fact
from .odds import probabilities
from .portraits import Portrait
from .sitting import Sitting

_LISTED = 0.5
"""With nothing but a name to go by, the chance that the subject is in the documents at all."""
_EXPLAINED_REFUSALS = 20
_SUREST = 1e-4
_LIKE = 0.5


class Findings:
    """Rows are subjects, and columns the sitting's searched documents."""

    def __init__(self, sitting: Sitting, searched: Pile, portraits: Sequence[Portrait], network: Perceptron) -> None:
        self._sitting, self._portraits = sitting, portraits
        self._items = [(searched.documents[at], searched.bearers[at]) for at in sitting.searched]
        particulars = [Particulars.of(*item) for item in self._items]
        self._facts = [[deciding_fact(portrait, found) for found in particulars] for portrait in portraits]
        self._least = np.array([[fact.probability if fact else np.nan for fact in row] for row in self._facts])
        ages = [StatedAges.of(*item) for item in self._items]
        self._ages = [[stated.clue(portrait.identity.born) for stated in ages] for portrait in portraits]
        self._swayed = np.array([self._carried(row) for row in self._ages])
        self._judged = np.zeros(self._least.shape)
        if len(sitting.subjects):
            self._judged[sitting.subjects] = probabilities(network, sitting.claims())
            ruled_out = (sitting.contradicted > 0) & ~(self._least[sitting.subjects] > _LIKE)
            self._least[sitting.subjects] = np.where(ruled_out, 0, self._least[sitting.subjects])
        self.chances = self._with_facts()

    def verdicts(self) -> Iterator[tuple[int, int, Verdict]]:
        """Each with its subject's place, and its bearer's in the pile."""
        passages = [_passage(*item) for item in self._items]
        for subject, chances in enumerate(self.chances):
            explained = int(np.count_nonzero(chances >= MAYBE)) + _EXPLAINED_REFUSALS
            for rank, at in enumerate(np.argsort(-chances, kind="stable").tolist()):
                chance, reasons = float(chances[at]), self._reasons(subject, at, rank < explained)
                word = "maybe" if chance < MAYBE and self._is_open(subject, at) else verdict_on(chance)
                shown = 0.0 if self._least[subject, at] == 0 else max(round(chance, 4), _SUREST)
                verdict = Verdict(self._items[at][0].id, shown, word, passages[at], reasons)
                yield subject, int(self._sitting.searched[at]), verdict

    def _with_facts(self) -> Floats:
        """A fact about one document carries over to those that are likely about the same bearer."""
        alike, chances = self._sitting.among_searched, self._judged.copy()
        shares = 1 / alike.sum(axis=1)
        self._proved, self._objected = np.zeros_like(chances), np.zeros_like(chances)
        for subject, least in enumerate(self._least):
            proved = self._proved[subject] = (alike[least > 0] * least[least > 0, None]).max(axis=0, initial=0)
            objected = self._objected[subject] = alike[least == 0].max(axis=0, initial=0)
            if not self._portraits[subject].items:
                unclaimed = (1 - objected) * (1 - self._judged.sum(axis=0)).clip(0)
                chances[subject] = _LISTED * unclaimed * (1 - proved.max()) / max(shares @ (least != 0), 1)
            odds = chances[subject] * np.exp(self._swayed[subject])
            chances[subject] = odds / (odds + 1 - chances[subject])
            carried = np.where(least > 0, proved, proved * (1 - objected))
            chances[subject] = np.where(least == 0, 0, np.maximum(chances[subject], carried))
        # A subject that a fact speaks for leaves the others only the rest.
        surest = self._proved.max(axis=0)
        chances = np.where(self._proved == surest, chances, np.minimum(chances, 1 - surest))
        shared: Floats = chances / np.maximum(chances.sum(axis=0), 1)
        return shared

    def _carried(self, clues: Sequence[AgeClue | None]) -> Floats:
        """A document without an age takes those of the documents that are likely about its bearer."""
        weights = np.array([clue.weight if clue else 0 for clue in clues])
        alike = self._sitting.among_searched[weights != 0]
        shifts = alike * (alike >= _LIKE) * weights[weights != 0, None]
        return np.where(weights != 0, weights, shifts.max(axis=0, initial=0) + shifts.min(axis=0, initial=0))

    def _is_open(self, subject: int, at: int) -> bool:
        """Knowing nothing of a subject is no reason to say no."""
        against = max(self._objected[subject, at], self.chances[:, at].max(), self._proved[subject].max())
        return bool(not self._portraits[subject].items and against < _LIKE and self._swayed[subject, at] >= 0)

    def _reasons(self, subject: int, at: int, in_full: bool) -> list[dict[str, Any]]:
        fact = self._facts[subject][at]
        is_heard = subject in self._sitting.subjects
        reasons = self._sitting.evidence(subject, at) if is_heard and in_full else []
        rest = float(logit(self.chances[subject, at], _SUREST))
        if shift := float(self._swayed[subject, at]):
            age = self._ages[subject][at]
            reasons.append(_reason("age", shift, age.detail if age else "as in another document about this bearer"))
        if fact:
            reasons.append(_reason(fact.kind, fact.weight, fact.detail))
        elif self._least[subject, at] == 0:
            reasons.append(_reason("contradiction", rest, "it cannot be about the bearer of the subject's documents"))
        elif (rival := int(self.chances[:, at].argmax())) != subject and self.chances[rival, at] >= _LIKE:
            other = self._portraits[rival].subject
            reasons.append(_reason("another subject", rest, f"it fits the subject {other.id or other.name} better"))
        elif self._objected[subject, at] >= _LIKE and rest < 0:
            reasons.append(_reason("the other documents", rest, "it is like one that cannot be about the subject"))
        elif not self._portraits[subject].items and self._proved[subject, at] < _LIKE and not shift:
            reasons.append(_reason("name", 0, "the name fits, and nothing else that is known can be compared"))
        elif rest * sum(reason["weight"] for reason in reasons) <= 0:
            like = "others that are about the subject" if rest > 0 else "somebody else's than like the subject's"
            reasons.append(_reason("the other documents", rest, f"it is {'' if rest > 0 else 'more '}like {like}"))
        reasons = [reason | {"weight": round(reason["weight"], 2)} for reason in reasons]
        return sorted(reasons, key=lambda reason: -abs(reason["weight"]))


def _reason(kind: str, weight: float, detail: str) -> dict[str, Any]:
    return {"kind": kind, "weight": weight, "detail": detail}


def _passage(document: Document, bearer: Bearer) -> str:
    """A record that has the name only among its authors shows its title."""
    around = passage_of(Observation(document.id, document.content), Tie(document.id, spans=bearer.spans))
    return around or ": ".join(filter(None, (*bearer.forms[-1:], document.title or document.text[:200])))
