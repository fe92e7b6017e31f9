"""The short texts of a document that language models read."""

import re

import numpy as np

from ......graph.support.arrays import Floats, Ints
from .....names.lexicon import is_given_name
from .....names.parsing import parse_name
from .placed_words import TITLE, PlacedWords, smallest

_PASSAGE_WORDS, _SURROUNDING_WORDS, _TITLE_WORDS, _KEYWORDS = 48, 120, 10, 32
_STATEMENT_WORDS, _NAMED_WORDS, _LONGEST_NAME = 18, 56, 3
_PUNCTUATION_RUN = re.compile(r"([^\w\s])\W{2,}")


def _nearest_places(said: PlacedWords, distance: Ints, count: int) -> Ints:
    """The title's first words, then the nearest of the snippet and of the text."""
    title = np.flatnonzero(said.fields == TITLE)[:_TITLE_WORDS]
    rest = np.flatnonzero(said.fields != TITLE)
    chosen = rest[smallest(distance[rest], count - len(title))]
    places: Ints = said.places[np.concatenate([title, chosen[np.argsort(-said.fields[chosen], kind="stable")]])]
    return places


def passage(said: PlacedWords) -> str:
    return _joined(said, _nearest_places(said, said.lead_distance, _PASSAGE_WORDS))


def statement(said: PlacedWords) -> str:
    """What the first sentences with the name say, which is mostly who the bearer is."""
    remoteness = said.lead_distance + _STATEMENT_WORDS * ~said.stated
    count = int(np.clip(said.stated.sum(), _STATEMENT_WORDS // 3, _STATEMENT_WORDS))
    return _joined(said, said.places[smallest(remoteness, count)])


def _joined(said: PlacedWords, places: Ints) -> str:
    # Words that touch, as in Chinese, get no space between them.
    spaced = np.append(False, said.tokens.starts[places[1:]] != said.tokens.ends[places[:-1]]).tolist()
    return "".join(" " * space + word for space, word in zip(spaced, said.spelt_at(places), strict=False))


def named(said: PlacedWords, name: str) -> str:
    """The model knows what "Java" can mean, and so what "written in" has to do with "a virtual machine".

    It knows nothing of most people, so a person's name gets no such passage.
    """
    given = parse_name(name).given
    if given and (len(given[0]) == 1 or is_given_name(given[0])):
        return ""
    return f"{name}: {surroundings(said, _NAMED_WORDS, name)}"


def surroundings(said: PlacedWords, count: int = _SURROUNDING_WORDS, name: str = "X") -> str:
    """The text around the full mentions as it was written, with `name` for them."""
    places = _nearest_places(said, said.distance, count)
    if not len(places):
        return ""
    skipped = np.diff(places) - 1
    breaks = np.flatnonzero(skipped)
    starts, ends = said.tokens.starts[places[np.append(0, breaks + 1)]], said.tokens.ends[places[np.append(breaks, -1)]]
    joints = [f" {name} " if 0 < gap <= _LONGEST_NAME else ". " for gap in skipped[breaks].tolist()]
    stretches = zip(starts.tolist(), ends.tolist(), [*joints, ""], strict=True)
    return _PUNCTUATION_RUN.sub(r"\1 ", "".join(said.text[start:end] + joint for start, end, joint in stretches))


def keywords(said: PlacedWords, distinct: Ints, weights: Floats) -> str:
    """The weightiest of the `distinct` words, in the document's order."""
    return " ".join(said.spelt(np.sort(distinct[np.lexsort((distinct, -weights))[:_KEYWORDS]])))
