"""The recipe of the networks that turn the judges' ratings into the probabilities of `match`."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...graph.support.arrays import Bools, Floats
from ..evaluation.corpora import LabelledName, read_corpus
from ..matching.odds import INPUTS, SHIPPED, UNKNOWN
from ..matching.portraits import Portrait, portrait_of
from ..matching.search import piles_by_kind
from ..matching.sitting import Sitting, with_portraits
from ..matching.subjects import Subject
from ..methods.auto.judge.judge import Judge
from ..methods.auto.judge.perceptron import Perceptron, fit_perceptron
from ..methods.auto.method import Auto
from ..names.finding import BearerFinder
from ..readers import read_documents
from ..settings import Settings
from .records import AUTHOR_SETS
from .sets.descriptions import drawn_description, written_descriptions
from .sets.news import news_sets
from .sets.sketches import sketch_set
from .sets.web import judged

WEIGHTS = {
    "texts": {"weps1-train": 3, "news": 2, "news-sentences": 1, "sketches": 1},
    "records": {"arnetminer": 3, "pubmed": 2, "qian": 2, "dblp": 1},
}

_ROWS, _NOISE, _UNEMBEDDED = 120_000, 0.3, 0.15
_LARGEST, _SMALL_PILES = 400, (1, 2, 4, 10)
_SEARCHES, _MOST_SEARCHES = 150, 8
"""Of each sort in a set, and of one name."""
_ONE_SUBJECT = 0.3
_DESCRIPTIONS_EACH = 2


class SearchTrial(NamedTuple):
    claims: Floats
    right: Bools
    """For each subject and each searched bearer."""
    described: bool
    whole: bool
    """Whether half of the name's people were sought in all its documents. Else fewer were, or in a few."""


Trials = Mapping[str, Sequence[Sequence[SearchTrial]]]
"""By set and name."""


class Searches:
    """A labelled name, read once for many searches. What a subject is known by is never among what is searched."""

    def __init__(self, name: LabelledName, judge: Judge | None = None) -> None:
        self._rng = rng = np.random.default_rng([len(name.documents), *name.name.encode()])
        documents = [name.documents[at] for at in rng.permutation(len(name.documents))[:_LARGEST]]
        kind, searched = max(piles_by_kind(documents, name.name).items(), key=lambda found: len(found[1]))
        self._gold = [name.gold[document.id] for document in searched.documents]
        self._own: dict[str, list[tuple[int, int]]] = defaultdict(list)
        """For each person, the places of what it may be known by, each with the document that this came from."""
        self._described: dict[str, list[tuple[int, int]]] = defaultdict(list)
        portraits: list[Portrait] = []
        finder = BearerFinder(name.name)
        for at, (person, *others) in enumerate(map(sorted, self._gold)):
            if others:
                continue
            self._own[person].append((at, at))
            written = written_descriptions().get(person)
            if len(self._described[person]) < (1 if written else _DESCRIPTIONS_EACH):
                about = written or drawn_description(searched.documents[at], searched.bearers[at])
                portrait = portrait_of(Subject.of(name.name, about), finder, kind == "records")
                if portrait.items:
                    self._described[person].append((len(searched) + len(portraits), UNKNOWN if written else at))
                    portraits.append(portrait)
        self._pile = with_portraits(searched, portraits)
        case = Auto().case(self._pile, Settings())
        self._case = case._replace(judge=judge or case.judge)

    def trials(self, count: int) -> Iterator[SearchTrial]:
        for described in (False, True):
            for whole in (True, False, False) * count:
                if trial := self._trial(described, whole):
                    yield trial

    def _trial(self, described: bool, whole: bool) -> SearchTrial | None:
        rng, known_by = self._rng, self._described if described else self._own
        people = [person for person in rng.permutation(sorted(self._own)).tolist() if known_by[person]]
        listed = people[: (len(people) + rng.integers(2)) // 2]
        listed = listed[:1] if not whole and rng.random() < _ONE_SUBJECT else listed
        chosen = [known_by[person][rng.integers(len(known_by[person]))] for person in listed]
        ids = {self._pile.documents[source].id for _, source in chosen if source != UNKNOWN}
        left = [at for at in rng.permutation(len(self._gold)).tolist() if self._pile.documents[at].id not in ids]
        searched = left if whole else left[: rng.choice(_SMALL_PILES)]
        if not (listed and searched):
            return None
        owners, known = np.full(len(self._pile), UNKNOWN), np.array([place for place, _ in chosen])
        owners[known] = np.arange(len(listed))
        claims = Sitting(self._pile, self._case, owners, np.array(searched), known).claims()
        right = [[person in self._gold[at] for at in searched] for person in listed]
        return SearchTrial(claims, np.array(right), described, whole)


def matching_sets(data: Path) -> dict[str, list[LabelledName]]:
    """`data` holds `weps`, `news` and `authors`."""
    sets = {
        "weps1-train": [judged(name) for name in read_corpus(data / "weps" / "weps1-train.tar.xz")],
        **news_sets(read_documents(data / "news" / "bbc.jsonl.xz")),
        "sketches": sketch_set(),
        **{kind: read_corpus(data / "authors" / f"{kind}.jsonl.xz") for kind in AUTHOR_SETS},
    }
    return {kind: [name for name in names if len(name.documents) > 1] for kind, names in sets.items()}


def trials_of(names: Sequence[LabelledName], judges: Sequence[Judge] = ()) -> list[list[SearchTrial]]:
    """`judges` take turns at the names, in place of the shipped one."""
    count = min(-(-_SEARCHES // len(names)), _MOST_SEARCHES)
    return [
        list(Searches(name, judges[at % len(judges)] if judges else None).trials(count))
        for at, name in enumerate(names)
    ]


def fit_odds(trials: Trials, kind: str) -> Perceptron:
    rng, rows, answers, weights = np.random.default_rng(0), [], [], WEIGHTS[kind]
    for source, weight in weights.items():
        found = [trial for name in trials[source] for trial in name]
        # A large trial counts for more than a small one, but not by the square of its size.
        odds = np.concatenate([np.full(trial.right.size, trial.right.size**-0.4) for trial in found])
        drawn = rng.choice(len(odds), int(_ROWS * weight / sum(weights.values())), p=odds / odds.sum())
        rows.append(np.concatenate([trial.claims.reshape(-1, len(INPUTS)) for trial in found])[drawn])
        answers.append(np.concatenate([trial.right.ravel() for trial in found])[drawn])
    table = np.concatenate(rows)
    # As it is with `embeddings=false`.
    table[np.ix_(rng.random(len(table)) < _UNEMBEDDED, np.char.startswith(INPUTS, "meaning"))] = 0
    return fit_perceptron(INPUTS, table, np.concatenate(answers), _NOISE)


def save_odds(trials: Trials, path: Path = SHIPPED) -> None:
    path.write_text(json.dumps({kind: fit_odds(trials, kind).to_dict() for kind in WEIGHTS}, separators=(",", ":")))


def rebuild_odds(data: Path, path: Path = SHIPPED) -> None:
    """Run it after the judges have changed."""
    save_odds({source: trials_of(names) for source, names in matching_sets(data).items()}, path)
