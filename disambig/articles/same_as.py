"""Finds an entity's own article among those of its namesakes, or finds that it is somebody else."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...graph.network.articles import Article
from ..concepts.choice import Chooser, load_chooser, probabilities
from ..document import Document
from ..names.identity import Identity, agreements, contradictions
from ..names.parsing import parse_name
from ..pile import Pile
from .candidates import Inquiry, Sought, features_of, title_head

SAME_AS_FILE = Path(__file__).with_name("data") / "same_as.json"
LEAST_PROBABILITY = 0.5

_HOPELESS = -8.0
_CONFIRMED = 4.0
"""The log-odds that a shared middle name and year of birth add."""
_USUAL = 4.0
"""The log-odds for a name's usual meaning: unlike people, few places and organisations borrow a famous name."""
_STRAY_SHARE = 0.05


class Rated(NamedTuple):
    article: Article
    probability: float


def rate_articles(inquiry: Inquiry, chooser: Chooser | None = None) -> list[list[Rated]]:
    """Each entity's candidates, likeliest first. What they leave of 1 is the probability of somebody else."""
    sought, candidates = inquiry.sought, inquiry.candidates
    rated: list[list[Rated]] = [[] for _ in sought]
    if not candidates.articles:
        return rated
    scores = (chooser or load_chooser(SAME_AS_FILE)).scores(features_of(inquiry))
    pairs = list(zip(candidates.owners.tolist(), candidates.articles, strict=True))
    is_named = [sought[owner].kind in ("organisation", "place") and _is_a_name(one.title) for owner, one in pairs]
    scores += _USUAL * np.array(is_named) * candidates.links / np.maximum(candidates.all_links, 1)
    scores += [
        _by_identity(sought[owner], article) if score > _HOPELESS else -np.inf
        for (owner, article), score in zip(pairs, scores.tolist(), strict=True)
    ]
    for (owner, article), chance in zip(pairs, probabilities(scores, candidates.owners).tolist(), strict=True):
        rated[owner].append(Rated(article, round(chance, 4)))
    return [sorted(each, key=lambda one: -one.probability) for each in rated]


def choose(rated: Sequence[list[Rated]], sizes: Sequence[int], taken: Collection[str] = ()) -> list[Rated | None]:
    """No article goes to two entities, nor to any if its title is `taken`."""
    likely = [at for at, each in enumerate(rated) if each and each[0].probability >= LEAST_PROBABILITY]
    chosen: list[Rated | None] = [None] * len(rated)
    used = set(taken)
    # Where one bearer's documents were split, the main entity should have the article, not a stray page.
    for at in sorted(likely, key=lambda at: -(rated[at][0].probability ** 4) * sizes[at]):
        if rated[at][0].article.title not in used:
            chosen[at] = rated[at][0]
            used.add(rated[at][0].article.title)
    return chosen


def _is_a_name(title: str) -> bool:
    """Not "Commercial bank"."""
    return not title_head(title).split()[-1].islower()


def _by_identity(sought: Sought, article: Article) -> float:
    """Log-odds. A kind, a name or a year that the documents contradict rules an article out."""
    if sought.kind and article.kind and (sought.kind == "person") != (article.kind == "person"):
        return 0.0 if not sought.is_kind_sure and article.title in sought.names else -np.inf
    if sought.kind != "person":
        return 0.0
    known = [_identity_of(article, sought)]
    against, support = contradictions(sought.identities, known), agreements(sought.identities, known)
    if against.sum() - (support > 0).sum() > _STRAY_SHARE * len(sought.identities):
        return -np.inf
    return _CONFIRMED * float(support.max(initial=0)) * bool((support > 0).mean() > _STRAY_SHARE)


def _identity_of(article: Article, sought: Sought) -> Identity:
    """The first sentence often has a middle name that the title lacks."""
    head = title_head(article.title)
    titled = Identity(parse_name(head), article.born, article.died)
    if not article.summary or not any(len(one.name.given) > 1 for one in sought.identities):
        return titled
    [stated] = Pile(head, [Document("", article.summary)]).identities
    return titled.joined(stated)
