"""The words that are about the bearer: those near the name, and those of the title and the snippet."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...graph.support.arrays import Bools, Floats, Hashes, Ints
from ...graph.text.tokens import AFTER_BLANK_LINE, Tokens
from ..language.rarity import rarity
from ..names.mentions import Mentions, NameFinder
from ..pile import Pile
from ..terms import among, hashes_of, stop_hashes

_REACH = 40
_MOST_MENTIONS = 8
_HALF_WAY = 10
_LONGEST_HEADING = 100
_STEPS = np.arange(1, _REACH + 1, dtype=np.int32)
_FUNCTION_WORD, _LISTED_FUNCTION_WORD = 0.1, 0.27
"""The rarities below which a word says nothing. Stop lists also hold words like "computer"."""
_FURNITURE = """
www http https com org edu html htm php pdf homepage page pages website site sitemap login click email mail phone tel
fax contact copyright reserved privacy rss wikipedia encyclopedia posted links link online results isbn hardcover
paperback biography photos info img href font nbsp january february july september october november december jan feb
apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday"""


class Context(NamedTuple):
    """The chosen words of a whole pile, in order. A gap between them is flagged as a blank line."""

    tokens: Tokens
    documents: Ints
    closeness: Floats
    """From 0 to 1."""
    rarity: Floats
    in_name: Bools
    furniture: Bools
    """Words that any web page has, and dates."""
    telling: Bools
    """Neither of those, nor a function word or a number."""


def context_of(pile: Pile, language: str) -> Context:
    views = zip(pile.tokens, pile.mentions, pile.documents, strict=True)
    chosen = [_chosen(tokens, mentions, len(document.text)) for tokens, mentions, document in views]
    hashes, starts, ends, flags, places, distances = map(np.concatenate, zip(*chosen, strict=True))
    documents = np.repeat(np.arange(len(pile)), [len(parts[0]) for parts in chosen])
    flags[1:][(np.diff(places) != 1) | (np.diff(documents) != 0)] |= AFTER_BLANK_LINE
    rarities = rarity(hashes, language)
    in_name = (distances == 0) | among(hashes, np.sort(np.array(NameFinder(pile.name).words, np.uint64)))
    floor = np.where(among(hashes, stop_hashes(language)), _LISTED_FUNCTION_WORD, _FUNCTION_WORD)
    closeness = _HALF_WAY / (_HALF_WAY + distances)
    tokens = Tokens(hashes, starts, ends, flags)
    furniture = among(hashes, _furniture())
    telling = (rarities > floor) & ~(in_name | furniture | among(hashes, _numbers()))
    return Context(tokens, documents, closeness, rarities, in_name, furniture, telling)


@cache
def _furniture() -> Hashes:
    return hashes_of([_FURNITURE])


@cache
def _numbers() -> Hashes:
    return hashes_of(map(str, range(2100)))


def _chosen(tokens: Tokens, mentions: Mentions, text_length: int) -> tuple[np.ndarray, ...]:
    """The arrays of `Tokens`, then each word's place and its distance from the name."""
    far = _REACH + 1
    distances = np.full(len(tokens.hashes), far, np.int32)
    heading = int(tokens.starts.searchsorted(text_length))
    distances[heading : heading + _LONGEST_HEADING] = _HALF_WAY
    places = sorted(zip((~mentions.full).tolist(), mentions.firsts.tolist(), mentions.ends.tolist(), strict=True))
    if not places or mentions.firsts.min() >= heading:
        distances[: min(2 * _REACH, heading)] = _REACH
    for _, first, end in places[:_MOST_MENTIONS]:
        # The title follows the text, but is not near the page's footer.
        low, high = (0, heading) if first < heading else (heading, len(distances))
        before, after = distances[max(first - _REACH, low) : first][::-1], distances[end : min(end + _REACH, high)]
        np.minimum(before, _STEPS[: len(before)], out=before)
        np.minimum(after, _STEPS[: len(after)], out=after)
        distances[first:end] = 0
    kept = np.flatnonzero(distances < far)
    return (*(array[kept] for array in tokens), kept, distances[kept])
