"""The short texts of a document that language models read. None has the name."""

import re

import numpy as np

from .....graph.support.arrays import Floats, Ints
from .placed_words import PlacedWords, smallest

_PASSAGE_WORDS, _SURROUNDING_WORDS, _TITLE_WORDS, _KEYWORDS = 48, 120, 10, 32
_EACH_SIDE, _LONGEST_NAME = 25, 3
_PUNCTUATION_RUN = re.compile(r"([^\w\s])\W{2,}")


def _nearest_places(said: PlacedWords, distance: Ints, count: int) -> Ints:
    """The title's first words, then the nearest of the snippet and of the text."""
    title = np.flatnonzero(said.fields == 1)[:_TITLE_WORDS]
    rest = np.flatnonzero(said.fields != 1)
    chosen = rest[smallest(distance[rest], count - len(title))]
    places: Ints = said.places[np.concatenate([title, chosen[np.argsort(-said.fields[chosen], kind="stable")]])]
    return places


def passage(said: PlacedWords) -> str:
    places = _nearest_places(said, said.lead_distance, _PASSAGE_WORDS)
    # Words that touch, as in Chinese, get no space between them.
    spaced = np.append(False, said.tokens.starts[places[1:]] != said.tokens.ends[places[:-1]]).tolist()
    return "".join(" " * space + word for space, word in zip(spaced, said.spelt_at(places), strict=False))


def surroundings(said: PlacedWords) -> str:
    """The text around the full mentions as it was written, with "X" for the name."""
    places = _nearest_places(said, said.distance, _SURROUNDING_WORDS)
    if not len(places):
        return ""
    skipped = np.diff(places) - 1
    breaks = np.flatnonzero(skipped)
    starts, ends = said.tokens.starts[places[np.append(0, breaks + 1)]], said.tokens.ends[places[np.append(breaks, -1)]]
    joints = [" X " if 0 < count <= _LONGEST_NAME else ". " for count in skipped[breaks].tolist()]
    stretches = zip(starts.tolist(), ends.tolist(), [*joints, ""], strict=True)
    return _PUNCTUATION_RUN.sub(r"\1 ", "".join(said.text[start:end] + joint for start, end, joint in stretches))


def between_mentions(said: PlacedWords) -> list[str]:
    (firsts, ends, _), tokens = said.mentions, said.tokens
    if not len(firsts):
        return []
    middle = np.abs(firsts - len(tokens.starts) // 2).argmin()
    first, last = max(firsts[middle] - _EACH_SIDE, 0), min(ends[middle] + _EACH_SIDE, len(tokens.starts)) - 1
    within = (ends > first) & (firsts <= last)
    starts = [tokens.starts[first], *tokens.ends[ends[within] - 1]]
    stops = [*tokens.starts[firsts[within]], tokens.ends[last] + 1]
    return [said.text[start:stop] for start, stop in zip(starts, stops, strict=True)]


def keywords(said: PlacedWords, distinct: Ints, weights: Floats) -> str:
    """The weightiest of the `distinct` words, in the document's order."""
    return " ".join(said.spelt(np.sort(distinct[np.lexsort((distinct, -weights))[:_KEYWORDS]])))
