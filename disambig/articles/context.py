"""The words that are about the bearer: those near the name, and those of the title and the snippet."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from ...graph.network.cache import Cache
from ...graph.support.arrays import Bools, Floats, Hashes, Ints, offsets_of
from ...graph.support.hashing import among
from ...graph.text.tokens import AFTER_BLANK_LINE, Tokens
from ..concepts.recognition import spot
from ..language.rarity import rarity
from ..names.mentions import Mentions, distances
from ..names.parsing import name_words
from ..names.vocabulary import word_set
from ..pile import Pile
from ..terms import hashes_of, stop_hashes

FURNITURE = word_set(
    """apr aug biography click com contact copyright dec december details document download edu email encyclopedia fax
    feb february font friday hardcover homepage href htm html http https imdb img info isbn jan january jul july
    jun link links login mail message monday nbsp nov november oct october online org page pages paperback pdf
    phone photos php posted privacy profile reserved results rss saturday search sep sept september site sitemap
    sunday tel thursday tuesday view website wednesday wikipedia www"""
)
"""Words that any web page has, and dates."""

_KEYPHRASENESS = 0.02
_REACH = 40
_MOST_MENTIONS = 8
_HALF_WAY = 10
_LONGEST_HEADING = 100
_FUNCTION_WORD, _LISTED_FUNCTION_WORD = 0.1, 0.27
"""The rarities below which a word says nothing. Stop lists also hold words like "computer"."""


Item = tuple[Pile, int]
"""A bearer in a document, by its position in a pile."""


class Context(NamedTuple):
    """The chosen words of some items, in order. A gap between them is flagged as a blank line."""

    tokens: Tokens
    items: Ints
    closeness: Floats
    """From 0 to 1."""
    rarity: Floats
    in_name: Bools
    furniture: Bools
    telling: Bools
    """Neither of those, nor a function word or a number."""
    language: str


def context_of(items: Sequence[Item], language: str, boilerplate: Sequence[Bools] = ()) -> Context:
    """`boilerplate` marks words to leave out, by the items' positions in their one pile."""
    chosen = [_chosen(pile, at, boilerplate[at] if boilerplate else False) for pile, at in items]
    hashes, starts, ends, flags, places, distance, in_name = map(np.concatenate, zip(*chosen, strict=True))
    numbers = np.repeat(np.arange(len(items)), [len(parts[0]) for parts in chosen])
    flags[1:][(np.diff(places) != 1) | (np.diff(numbers) != 0)] |= AFTER_BLANK_LINE
    rarities = rarity(hashes, language)
    floor = np.where(among(hashes, stop_hashes(language)), _LISTED_FUNCTION_WORD, _FUNCTION_WORD)
    closeness = _HALF_WAY / (_HALF_WAY + distance)
    tokens = Tokens(hashes, starts, ends, flags)
    furniture = among(hashes, _furniture())
    telling = (rarities > floor) & ~(in_name | furniture | among(hashes, _numbers()))
    return Context(tokens, numbers, closeness, rarities, in_name, furniture, telling, language)


class WikiPhrases(NamedTuple):
    firsts: Ints
    lengths: Ints
    forms: Ints


def wiki_phrases(cache: Cache, context: Context) -> WikiPhrases:
    places = np.arange(len(context.items), dtype=np.int32)
    named = np.flatnonzero(context.in_name)
    tokens = context.tokens._replace(starts=places, ends=places + 1)
    found = spot(cache, tokens, Mentions(named, named + 1, named >= 0), _KEYPHRASENESS)
    spoilt, telling = (offsets_of(mask.astype(int)) for mask in (context.in_name | context.furniture, context.telling))
    kept = (spoilt[found.ends] == spoilt[found.starts]) & (telling[found.ends] > telling[found.starts])
    return WikiPhrases(found.starts[kept], (found.ends - found.starts)[kept], found.forms[kept])


@cache
def _furniture() -> Hashes:
    return hashes_of(FURNITURE)


@cache
def _numbers() -> Hashes:
    return hashes_of(map(str, range(2100)))


@lru_cache(64)
def _words_of(name: str) -> Hashes:
    return hashes_of(name_words(name))


def _chosen(pile: Pile, item: int, boilerplate: Bools | bool) -> tuple[np.ndarray, ...]:
    """The arrays of `Tokens`; then each word's place, its distance from the name, and whether it is of the name."""
    tokens, mentions = pile.tokens[item], pile.mentions[item]
    heading = int(tokens.starts.searchsorted(len(pile.documents[item].text)))
    if len(mentions.full) > _MOST_MENTIONS:
        mentions = mentions.only(np.sort(np.argsort(~mentions.full, kind="stable")[:_MOST_MENTIONS]))
    distance = distances(mentions, len(tokens.hashes), [heading])
    titles = distance[heading : heading + _LONGEST_HEADING]
    np.minimum(titles, _HALF_WAY, out=titles)
    if not len(mentions.firsts) or mentions.firsts[0] >= heading:
        distance[: min(2 * _REACH, heading)] = _REACH
    kept = np.flatnonzero((distance <= _REACH) & ~np.asarray(boilerplate))
    in_name = (distance[kept] == 0) | among(tokens.hashes[kept], _words_of(pile.name))
    return (*(array[kept] for array in tokens), kept, distance[kept], in_name)
