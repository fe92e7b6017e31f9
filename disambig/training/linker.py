"""The recipe for `annotate`'s weights: the wiki's links say what phrases mean, and labelled news adjusts that."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...graph.network.articles import ArticleText
from ...graph.network.cache import Cache
from ...graph.network.network import Network
from ...graph.text.tokens import tokenise
from ..concepts.choice import Chooser
from ..concepts.senses import find_phrases, weigh_senses
from .choosers import Questions, adapt_chooser, fit_chooser
from .held_out import MISSING, HeldOut, rows_by_title, without_articles

_MOST_ARTICLES = 3_000
_LENGTHS = (300, 1_000, 3_000, 5_000)
_UNKNOWN_SHARE = 0.1
_RARE = 10
_UNITS, _PENALTY, _ADAPTING_PENALTY = 12, 10.0, 80.0
_UNLABELLED = -2
_EVIDENCE = {
    *("share", "log share", "lead in share", "fame", "lead in fame", "is the title", "further words in the text"),
    *("named otherwise", "mean relatedness", "related share", "closest clues"),
    *("clues that link to it", "clues that it links to", "lead in mean relatedness", "lead in closest clues"),
}


class LinkedText(NamedTuple):
    text: str
    links: list[tuple[int, int, int]]
    """Start, end and concept, which may be `MISSING`."""


def fit_linker(held: HeldOut) -> Chooser:
    """Texts name many who have no article, so some of the rarer articles are taken away first."""
    rare = np.flatnonzero(np.diff(held.cache.inlink_offsets) < _RARE)
    cache = without_articles(held.cache, rare[np.random.default_rng(0).random(len(rare)) < _UNKNOWN_SHARE])
    articles = held.articles[:: max(len(held.articles) // _MOST_ARTICLES, 1)]
    texts = [_excerpt(article, _LENGTHS[at % len(_LENGTHS)], held.rows) for at, article in enumerate(articles)]
    return fit_chooser([_questions(cache, texts)], _UNITS, _PENALTY, _EVIDENCE)


def adapt_linker(linker: Chooser, cache: Cache, texts: Sequence[LinkedText]) -> Chooser:
    """Wikipedia seldom links what everybody knows, so its links understate how often a phrase means just that."""
    return adapt_chooser(linker, [_questions(cache, texts)], _ADAPTING_PENALTY, _EVIDENCE)


def labelled_texts(network: Network, stories: Iterable[Mapping[str, Any]]) -> list[LinkedText]:
    """From `{text, mentions: [{start, end, title}]}`. A title that the wiki lacks may be misspelt, and is left out."""
    stories = list(stories)
    rows = rows_by_title(network, {one["title"] for story in stories for one in story["mentions"] if one["title"]})
    return [
        LinkedText(
            story["text"],
            [
                (one["start"], one["end"], rows.get(one["title"], MISSING))
                for one in story["mentions"]
                if rows.get(one["title"]) != MISSING
            ],
        )
        for story in stories
    ]


def _questions(cache: Cache, labelled: Sequence[LinkedText]) -> Questions:
    """A phrase that is a link's text means its target. One that is only a part of it means that or nothing."""
    texts = [one.text for one in labelled]
    phrases = find_phrases(cache, texts, list(map(tokenise, texts)), ())
    senses = weigh_senses(cache, texts, phrases)
    starts, ends = phrases.words.starts[phrases.firsts], phrases.words.ends[phrases.firsts + phrases.lengths - 1]
    meant = [
        next((row for first, last, row in labelled[text].links if first <= start and end <= last), _UNLABELLED)
        for text, start, end in zip(phrases.texts.tolist(), starts.tolist(), ends.tolist(), strict=True)
    ]
    targets = np.array(meant, np.int64)[senses.phrases]
    kept = targets != _UNLABELLED
    features = {key: np.asarray(values)[kept] for key, values in senses.features.items()}
    return Questions(features, senses.phrases[kept], (senses.concepts == targets)[kept])


def _excerpt(article: ArticleText, length: int, rows: Mapping[str, int]) -> LinkedText:
    text, links = "", []
    for paragraph in article.paragraphs:
        links += [(len(text) + start, len(text) + end, rows[target]) for start, end, target in paragraph.links]
        text += paragraph.text + "\n\n"
        if len(text) > length:
            break
    return LinkedText(text, links)
