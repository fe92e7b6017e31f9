"""A document's words, seen from the mentions of its name."""

import re
from typing import NamedTuple

import numpy as np

from ......graph.support.arrays import Bools, Floats, Hashes, Ints
from ......graph.support.hashing import among
from ......graph.text.tokens import Tokens
from .....document import Document
from .....language.rarity import rarity
from .....names.mentions import Mentions, distances
from .....names.parsing import name_words
from .....pile import Pile
from .....terms import hashes_of

AROUND = 60
"""The distance, in words, over which a mention's hold on a word fades."""
TEXT, TITLE, SNIPPET = range(3)

_MOST_WORDS, _LEADING_MENTIONS, _FAR = 4000, 3, 10_000
_MOST_STATEMENTS, _STATEMENT_REACH = 12, 25
_SENTENCE_END = re.compile(r"[\n.!?。！？](?:(?<=\n)\s*\n|(?<=[\w)\"”]{3}[.!?])[.!?]*[\"”]?\s|(?<=[。！？]))")


class Placement(NamedTuple):
    """For each of a document's words."""

    fields: Ints
    distance: Ints
    """To the nearest full mention."""
    lead_distance: Ints
    """To one of the first mentions, or one in the snippet."""
    own: Bools
    """It is part of the name."""
    stated: Bools
    """It is in a sentence that has the name."""


def place_words(pile: Pile) -> list[Placement]:
    own = name_hashes(pile)
    parts = zip(pile.documents, pile.texts, pile.tokens, pile.mentions, strict=True)
    return [_placement(document, text, tokens, mentions, own) for document, text, tokens, mentions in parts]


def name_hashes(pile: Pile) -> Hashes:
    return hashes_of(word for name in (pile.name, *pile.aliases) for word in name_words(name))


def _placement(document: Document, text: str, tokens: Tokens, mentions: Mentions, name: Hashes) -> Placement:
    title_end = len(document.text) + (len(document.title) + 2 if document.title else 0)
    walls = np.searchsorted(tokens.starts, [len(document.text), title_end])
    places = np.arange(len(tokens.starts))
    fields = np.searchsorted(walls, places, "right")
    surest = mentions.surest
    # A document's start is about its subject, and stands in for a mention where there is none.
    from_start = np.where(fields == TEXT, np.minimum(places, _FAR), _FAR) + (2 * AROUND if len(surest.firsts) else 3)
    leading = surest.only((np.arange(len(surest.firsts)) < _LEADING_MENTIONS) | (surest.firsts >= walls[1]))
    distance, lead_distance = (
        np.minimum(distances(chosen, len(places), walls.tolist()), from_start) for chosen in (surest, leading)
    )
    own = among(tokens.hashes, name)
    own[mentions.firsts] = own[mentions.ends - 1] = True
    return Placement(fields, distance, lead_distance, own, _stated(text, tokens, mentions))


def _stated(text: str, tokens: Tokens, mentions: Mentions) -> Bools:
    stated = np.zeros(len(tokens.starts), bool)
    for first, end in zip(*(ends[:_MOST_STATEMENTS].tolist() for ends in mentions[:2]), strict=True):
        left, right = max(first - _STATEMENT_REACH, 0), min(end + _STATEMENT_REACH, len(stated))
        before = [found.end() for found in _SENTENCE_END.finditer(text, tokens.starts[left], tokens.starts[first])]
        after = _SENTENCE_END.search(text, tokens.ends[end - 1], tokens.ends[right - 1])
        start = np.searchsorted(tokens.starts, before[-1]) if before else left
        stated[start : np.searchsorted(tokens.starts, after.end()) if after else right] = True
    return stated


class PlacedWords:
    """The words that can be evidence: not the name, not boilerplate, and of a long document only the nearest."""

    def __init__(self, text: str, tokens: Tokens, placement: Placement, boilerplate: Bools, language: str) -> None:
        self.text, self.tokens, self.language = text, tokens, language
        kept = np.flatnonzero(~(placement.own | boilerplate))
        if len(kept) > _MOST_WORDS:
            kept = kept[smallest(placement.distance[kept], _MOST_WORDS)]
        self.places, self.hashes, self.flags = kept, tokens.hashes[kept], tokens.flags[kept]
        self.fields, self.stated = placement.fields[kept], placement.stated[kept]
        self.distance, self.lead_distance = placement.distance[kept], placement.lead_distance[kept]
        self.rarity = rarity(self.hashes, language)

    def spelt(self, chosen: Ints | Bools) -> list[str]:
        return self.spelt_at(self.places[chosen])

    def spelt_at(self, places: Ints) -> list[str]:
        spans = zip(self.tokens.starts[places].tolist(), self.tokens.ends[places].tolist(), strict=True)
        return [self.text[start:end] for start, end in spans]


def smallest(values: Ints | Floats, count: int) -> Ints:
    """Their positions, ascending."""
    return np.sort(np.argsort(values, kind="stable")[:count])
