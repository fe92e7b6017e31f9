"""What a wiki says for and against two short texts meaning one bearer, though they may share no word.

Both may fit the same article of the name, or different ones. And their concepts may be related (Han & Zhao, section
4.2). A long text says enough by itself, so this evidence fades with its length.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...graph.network.bulk_relatedness import ConceptColumns
from ...graph.network.cache import Cache
from ...graph.support.arrays import Floats, Ints
from ..concepts.alignment import similarity
from ..concepts.choice import Chooser, load_chooser, probabilities
from ..names.forms import kind_of
from ..pile import Pile
from .candidates import ArticleReader, CandidateArticles, Inquiry, Sought, candidates_for, clues_in, features_of
from .context import context_of, wiki_phrases

BEARERS_FILE = Path(__file__).with_name("data") / "bearers.json"

_SHORT, _LONG = 60, 150
"""In words. Up to the first the evidence counts in full, and from the second not at all."""
_TEXTS_AT_ONCE = 400
_FITTING, _ALIGNED = 1.1, 0.6
"""The weights of the two parts, in log-odds."""
_MISLED = 0.15
"""The share of texts whose words are taken to point anywhere."""
_HALF_KNOWN = 0.7


class Knowledge(NamedTuple):
    """What the wiki knows of one text."""

    cache: Cache
    rows: Ints
    weights: Floats
    """Of its concepts, heaviest first."""
    articles: list[str]
    """The titles of the name's known bearers, the same for all of a pile."""
    chances: Floats
    """That it is about each of them, and last about somebody else."""
    strength: float


def knowledge_of(
    pile: Pile, cache: Cache, read: ArticleReader, language: str, chooser: Chooser | None = None
) -> list[Knowledge | None]:
    """For each item. None for a long text."""
    known: list[Knowledge | None] = [None] * len(pile)
    short = [at for at, tokens in enumerate(pile.tokens) if len(tokens.hashes) < _LONG]
    if len(short) < 2:
        return known
    bearers = bearers_of(pile, cache, read)
    titles = [article.title for article in bearers.articles]
    for start in range(0, len(short), _TEXTS_AT_ONCE):
        items = short[start : start + _TEXTS_AT_ONCE]
        inquiry = inquiry_into(pile, items, cache, bearers, language)
        chances: Floats = np.zeros((len(items), len(titles)))
        if titles:
            scores = (chooser or load_chooser(BEARERS_FILE)).scores(features_of(inquiry))
            chances = probabilities(scores, inquiry.candidates.owners).reshape(chances.shape)
        concepts, weights, _ = clues_in(inquiry)
        for at, rows, own, fits in zip(items, concepts, weights, chances, strict=True):
            strength = min((_LONG - len(pile.tokens[at].hashes)) / (_LONG - _SHORT), 1)
            known[at] = Knowledge(cache, rows[own > 0], own[own > 0], titles, np.append(fits, 1 - fits.sum()), strength)
    return known


def bearers_of(pile: Pile, cache: Cache, read: ArticleReader) -> CandidateArticles:
    return candidates_for(cache, read, [Sought([pile.name, *pile.aliases], kind_of(pile.bearers, pile.name), [], [])])


def inquiry_into(pile: Pile, items: Sequence[int], cache: Cache, bearers: CandidateArticles, language: str) -> Inquiry:
    """Each item as an entity of its own, with all of `bearers` as its candidates."""
    context, owners = context_of([(pile, at) for at in items], language), np.arange(len(items))
    _, rows, articles, links, all_links = bearers
    rows, links, all_links = (np.tile(column, len(items)) for column in (rows, links, all_links))
    candidates = CandidateArticles(owners.repeat(len(articles)), rows, articles * len(items), links, all_links)
    sought = [Sought([pile.name], None, [pile.identities[at]], []) for at in items]
    return Inquiry(cache, sought, candidates, context, wiki_phrases(cache, context), owners)


def wiki_leaning(known: Sequence[Knowledge | None]) -> Floats:
    """Log-odds for each pair. What all of the texts point to tells none of them apart, and counts for nothing."""
    leaning = np.zeros((len(known), len(known)), np.float32)
    places, texts = [at for at, one in enumerate(known) if one], [one for one in known if one]
    if len(texts) > 1:
        strengths = np.sqrt([one.strength for one in texts])
        both = _FITTING * _fitting_alike(texts) + _ALIGNED * _alignment(texts)
        leaning[np.ix_(places, places)] = np.outer(strengths, strengths) * both
    return leaning


def wiki_detail(a: Knowledge, b: Knowledge) -> str:
    """In words, for `explain`."""
    likeliest = {int(one.chances.argmax()) for one in (a, b)}
    if fitting := [a.articles[at] for at in sorted(likeliest) if at < len(a.articles)]:
        who = "both fit" if len(likeliest) == 1 else "they fit" if len(fitting) == 2 else "only one fits"
        return f"{who} {' and '.join(fitting)}"
    related = ConceptColumns(a.cache, b.rows).relatedness(a.rows)
    if not related.any():
        return "they fit no article, and their concepts are unrelated"
    ours, theirs = divmod(int(related.argmax()), len(b.rows))
    closest = a.cache.titles(np.unique([a.rows[ours], b.rows[theirs]]))
    return f"their closest concepts: {', '.join(closest)}"


def _fitting_alike(texts: Sequence[Knowledge]) -> Floats:
    """How much likelier two texts' fits are if they are about one bearer than if they are any two of the pile."""
    chances = np.array([one.chances for one in texts])
    usual = (chances.sum(axis=0) + 1 / chances.shape[1]) / (len(texts) + 1)
    ratios: Floats = np.log(_MISLED + (1 - _MISLED) * (chances / usual) @ chances.T)
    return ratios


def _alignment(texts: Sequence[Knowledge]) -> Floats:
    """Beyond the average pair's, as far as the wiki has links to relate their concepts by."""
    cache = texts[0].cache
    relatable = np.array([one.weights @ (cache.inlink_counts(one.rows) > 1) for one in texts])
    shares = np.sqrt(relatable / (relatable + _HALF_KNOWN))
    trust = np.outer(shares, shares) * ~np.eye(len(texts), dtype=bool)
    aligned = similarity(texts, lambda concepts: ConceptColumns(cache, concepts).relatedness)
    beyond: Floats = trust * (aligned - (trust * aligned).sum() / max(trust.sum(), 1e-9))
    return beyond
