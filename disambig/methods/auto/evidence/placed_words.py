"""A document's words, seen from the mentions of its name."""

import numpy as np

from .....graph.support.arrays import Bools, Floats, Ints
from .....graph.text.tokens import Tokens
from ....document import Document
from ....language.rarity import rarity
from ....names.mentions import Mentions, name_words
from ....terms import among, hashes_of

AROUND = 60
"""The distance, in words, over which a mention's hold on a word fades."""

_MOST_WORDS, _PASSAGE_MENTIONS, _FAR = 4000, 3, 10_000


class PlacedWords:
    """A document's words without the name, and how far each is from a mention."""

    def __init__(
        self, text: str, tokens: Tokens, mentions: Mentions, document: Document, name: str, language: str
    ) -> None:
        self.text, self.tokens, self.mentions, self.language = text, tokens, mentions, language
        self.name = name_words(name)
        self.own = hashes_of(self.name)
        title_end = len(document.text) + (len(document.title) + 2 if document.title else 0)
        fields = np.searchsorted([len(document.text), title_end], tokens.starts, "right")
        # No word is near a mention in another field.
        line = np.arange(len(fields)) + _FAR * fields
        full = mentions.full if mentions.full.any() else np.ones(len(mentions.full), bool)
        firsts, lasts = line[mentions.firsts[full]], line[mentions.ends[full] - 1]
        distance = _distances(line, firsts, lasts)
        kept = np.flatnonzero(~among(tokens.hashes, self.own))
        if len(kept) > _MOST_WORDS:
            kept = kept[smallest(distance[kept], _MOST_WORDS)]
        self.places, self.hashes, self.fields = kept, tokens.hashes[kept], fields[kept]
        self.flags, self.distance = tokens.flags[kept], distance[kept]
        leading = (np.arange(len(firsts)) < _PASSAGE_MENTIONS) | (firsts >= 2 * _FAR + (fields == 0).sum())
        self.lead_distance = _distances(line[kept], firsts[leading], lasts[leading])
        self.rarity = rarity(self.hashes, language)

    def spelt(self, chosen: Ints | Bools) -> list[str]:
        return self.spelt_at(self.places[chosen])

    def spelt_at(self, places: Ints) -> list[str]:
        spans = zip(self.tokens.starts[places].tolist(), self.tokens.ends[places].tolist(), strict=True)
        return [self.text[start:end] for start, end in spans]


def _distances(line: Ints, firsts: Ints, lasts: Ints) -> Ints:
    """Without a mention, the start of the document stands in for one."""
    from_start: Ints = np.minimum(line, _FAR) + 2 * AROUND * bool(len(firsts))
    if not len(firsts):
        return from_start + 3
    following = np.searchsorted(firsts, line)
    ahead = np.abs(firsts[np.minimum(following, len(firsts) - 1)] - line)
    behind = np.abs(line - lasts[np.maximum(following - 1, 0)])
    distances: Ints = np.minimum(np.minimum(ahead, behind), np.where(line < _FAR, from_start, _FAR))
    return distances


def smallest(values: Ints | Floats, count: int) -> Ints:
    """Their positions, ascending."""
    return np.sort(np.argsort(values, kind="stable")[:count])
