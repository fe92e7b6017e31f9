"""The recipe of the networks that turn the judges' ratings into the probabilities of `match`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...graph.support.arrays import Bools, Floats
from ..document import Document
from ..evaluation.corpora import LabelledName, read_corpus
from ..matching.odds import INPUTS, SHIPPED
from ..matching.search import heard
from ..matching.subjects import Subject
from ..methods.auto.judge.perceptron import Perceptron, fit_perceptron
from ..pile import Pile
from ..readers import read_documents
from ..readers.fields import evidence_of
from ..settings import Settings
from .records import AUTHOR_SETS
from .sets.news import news_sets
from .sets.sketches import sketch_set
from .sets.web import judged

WEIGHTS = {
    "texts": {"weps1-train": 3, "news": 1.5, "news-sentences": 0.5, "sketches": 1},
    "records": {"arnetminer": 3, "pubmed": 2, "qian": 2, "dblp": 1},
}

_ROWS, _NOISE = 150_000, 0.1
_LARGEST, _SMALL_PILES = 120, (1, 2, 4, 10)
_FEW_NAMES = 25
_SENTENCE = re.compile(r"[^.!?\n]*(?:(?<=\b[A-Z])\.[^.!?\n]*)*")
_DESCRIPTION_WORDS = range(8, 31)


class Search(NamedTuple):
    """Half of a name's people are subjects. The document that each is known by is not among those searched."""

    documents: list[Document]
    subjects: list[Subject]
    gold: Mapping[str, frozenset[str]]


class Trial(NamedTuple):
    claims: Floats
    right: Bools
    """For each subject and each searched bearer."""


def matching_sets(data: Path) -> dict[str, list[LabelledName]]:
    """`data` holds `weps`, `news` and `authors`."""
    sets = {
        "weps1-train": [judged(name) for name in read_corpus(data / "weps" / "weps1-train.tar.xz")],
        **news_sets(read_documents(data / "news" / "bbc.jsonl.xz")),
        "sketches": sketch_set(),
        **{kind: read_corpus(data / "authors" / f"{kind}.jsonl.xz") for kind in AUTHOR_SETS},
    }
    return {kind: [name for name in names if len(name.documents) > 1] for kind, names in sets.items()}


def rebuild_odds(data: Path, path: Path = SHIPPED) -> None:
    """Run it after the judges have changed."""
    trials = {
        kind: [list(trials_of(name, len(names))) for name in names] for kind, names in matching_sets(data).items()
    }
    networks = {kind: fit_odds(trials, kind).to_dict() for kind in WEIGHTS}
    path.write_text(json.dumps(networks, separators=(",", ":")))


def draw_search(name: LabelledName, rng: np.random.Generator, described: bool, most: int | None = None) -> Search:
    """A subject is known by one of its documents, or if `described` by one line that is drawn from it."""
    shuffled = [name.documents[at] for at in rng.permutation(len(name.documents))]
    own = defaultdict(list)
    for document in shuffled:
        if len(name.gold[document.id]) == 1:
            own[min(name.gold[document.id])].append(document)
    people = [sorted(own)[at] for at in rng.permutation(len(own))]
    listed = people[: (len(people) + rng.integers(2)) // 2]
    subjects = [
        Subject.of(name.name, _describe(name.name, own[person][0]), id=person)
        if described
        else Subject(name.name, own[person][:1], person)
        for person in listed
    ]
    known = {own[person][0].id for person in listed}
    return Search([document for document in shuffled if document.id not in known][:most], subjects, name.gold)


def trials_of(name: LabelledName, names: int, settings: Settings | None = None) -> Iterator[Trial]:
    """The whole name, and a few of its documents, which is all that a long list's subjects mostly have."""
    rng = np.random.default_rng([len(name.documents), *name.name.encode()])
    sizes = [_LARGEST, int(rng.choice(_SMALL_PILES))] * (2 if names < _FEW_NAMES else 1)
    for search in (draw_search(name, rng, described, size) for size in sizes for described in (False, True)):
        subjects = search.subjects[: 1 if rng.random() < 0.3 else None]
        for hearing, pile, _, _ in heard(search.documents, subjects, settings or Settings()) if subjects else ():
            if len(hearing.subjects):
                entities = [search.gold[pile.documents[at].id] for at in hearing.searched]
                right = [[subjects[at].id in found for found in entities] for at in hearing.subjects]
                yield Trial(hearing.claims(), np.array(right))


def fit_odds(trials: Mapping[str, Sequence[Sequence[Trial]]], kind: str) -> Perceptron:
    """`trials` are by set and name."""
    rng, rows, answers, weights = np.random.default_rng(0), [], [], WEIGHTS[kind]
    for source, weight in weights.items():
        found = [trial for name in trials[source] for trial in name]
        # A large trial counts for more than a small one, but not by the square of its size.
        odds = np.concatenate([np.full(trial.right.size, trial.right.size**-0.4) for trial in found])
        drawn = rng.choice(len(odds), int(_ROWS * weight / sum(weights.values())), p=odds / odds.sum())
        rows.append(np.concatenate([trial.claims.reshape(-1, len(INPUTS)) for trial in found])[drawn])
        answers.append(np.concatenate([trial.right.ravel() for trial in found])[drawn])
    return fit_perceptron(INPUTS, np.concatenate(rows), np.concatenate(answers), _NOISE)


def _describe(name: str, document: Document) -> str:
    """A record's title and affiliation, or a text's first whole sentence that names the bearer."""
    if said := evidence_of(document):
        employer = " ".join((said.affiliation or "").split()[:12])
        return f"Works on {(document.title or '').lower().rstrip('.')}" + (f" at {employer}" if employer else "")
    text, spans = document.content, Pile(name, [document]).bearers[0].spans
    sentences = (one for one in _SENTENCE.finditer(text) if any(one.start() <= at < one.end() for at, _ in spans))
    whole = next((one[0].strip() for one in sentences if len(one[0].split()) in _DESCRIPTION_WORDS), None)
    start = max(spans[0][0] - 40, 0) if spans else 0
    return whole or " ".join(text[start:].split(maxsplit=_DESCRIPTION_WORDS[-1])[1 : _DESCRIPTION_WORDS[-1]])
