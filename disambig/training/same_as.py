"""The recipe for the weights behind `SAME_AS`. An entity is the paragraphs that link one name to one article."""

import random
from collections.abc import Sequence
from itertools import compress

import numpy as np

from ...graph.network.cache import Cache
from ...graph.runs.model import Entity
from ...graph.support.arrays import Ints
from ..articles.candidates import ArticleReader, CandidateArticles, Inquiry, candidates_for, features_of
from ..articles.context import context_of, wiki_phrases
from ..concepts.choice import Chooser
from ..document import Document
from ..pile import Pile
from ..profiles.describe import Found, identify, items_of, sought_for
from .choosers import Questions, fit_chooser
from .held_out import HeldOut, LinkedName, cases_of

_MOST_CASES = 7_000
_UNITS, _PENALTY = 4, 3.0
_WITH_TEXT = 3
"""The weight of an entity whose article is no empty page, as all are in a whole wiki."""
CIRCUMSTANCES = {
    *("clues", "documents", "described", "has text", "has a qualifier"),
    *("few links", "share of none", "chance relatedness"),
}
"""Every other feature is evidence for the article."""


def fit_same_as(held: HeldOut, read: ArticleReader, language: str = "en") -> Chooser:
    """Each entity is asked about with its article, without it, and under a stranger's name."""
    cases = cases_of(held, for_fitting=True)
    random.Random(0).shuffle(cases)
    cases = sorted(cases, key=lambda case: (not case.is_ambiguous, not held.has_text[case.row]))[:_MOST_CASES]
    inquiry, right = inquiry_for(held.cache, read, cases, language), np.array([case.row for case in cases])
    has_text = held.has_text[right]
    alike = 2 * has_text + [one.kind == "person" for one in inquiry.sought]
    weighted = [
        (inquiry, 1.0),
        (withheld(inquiry, right, linked=True), 0.25),
        (withheld(inquiry, right, linked=False), 0.25),
        (as_strangers(inquiry, read, alike), 2.0),
        (as_strangers(inquiry, read, np.zeros_like(alike)), 1.0),
    ]
    sets = []
    for one, weight in weighted:
        if len(owners := one.candidates.owners):
            weights = weight * np.where(has_text, _WITH_TEXT, 1)[owners]
            sets.append(Questions(features_of(one), owners, one.candidates.rows == right[owners], weights))
    return fit_chooser(sets, _UNITS, _PENALTY, set(sets[0].features) - CIRCUMSTANCES)


def inquiry_for(cache: Cache, read: ArticleReader, cases: Sequence[LinkedName], language: str) -> Inquiry:
    piles = [Pile(case.name, [Document(str(at), text) for at, text in enumerate(case.paragraphs)]) for case in cases]
    found = [Found(Entity("", "", []), pile, range(len(pile))) for pile in piles]
    items, owners = items_of(found)
    context = context_of(items, language)
    sought = [sought_for(one, identify(one)) for one in found]
    return Inquiry(cache, sought, candidates_for(cache, read, sought), context, wiki_phrases(cache, context), owners)


def withheld(inquiry: Inquiry, right: Ints, *, linked: bool) -> Inquiry:
    """As if the wiki lacked each entity's article. If `linked`, the links to it remain, as links to a missing page."""
    owners, rows, articles, links, all_links = inquiry.candidates
    kept = rows != right[owners]
    lost = 0 if linked else np.bincount(owners, links * ~kept).astype(np.int64)[owners]
    articles = list(compress(articles, kept))
    return inquiry._replace(
        candidates=CandidateArticles(owners[kept], rows[kept], articles, links[kept], (all_links - lost)[kept])
    )


def as_strangers(inquiry: Inquiry, read: ArticleReader, groups: Ints) -> Inquiry:
    """Each entity under the name of another of its group, like a private person who shares a famous name."""
    sought = list(inquiry.sought)
    order = np.random.default_rng(0).permutation(len(sought))
    for group in np.unique(groups):
        members = order[groups[order] == group]
        for at, lender in zip(members.tolist(), np.roll(members, 1).tolist(), strict=True):
            own, other = inquiry.sought[at], inquiry.sought[lender]
            sought[at] = other._replace(identities=other.identities[:1] * len(own.identities), nouns=own.nouns)
    return inquiry._replace(sought=sought, candidates=candidates_for(inquiry.cache, read, sought))
