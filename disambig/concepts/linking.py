"""Links the phrases of texts to articles, each with a probability. `recognition` has the paper's simpler mapping."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...graph.network.cache import Cache
from ...graph.support.arrays import Floats, Ints
from ...graph.text.tokens import Tokens
from ..names.mentions import Mentions
from .choice import Chooser, best_of, load_chooser, probabilities
from .senses import find_phrases, weigh_senses
from .short_forms import WordLink, with_short_forms

LINKER_FILE = Path(__file__).with_name("data") / "linker.json"
MIN_PROBABILITY = 0.25
"""Wikipedia often has several articles that are nearly right, and they share the probability."""


class Links(NamedTuple):
    """One text's links, in its order."""

    starts: Ints
    ends: Ints
    concepts: Ints
    probabilities: Floats
    phrases: Ints
    """The phrase that decided each: its own, or the full name that it is short for."""


class Linked(NamedTuple):
    texts: list[Links]
    phrases: Ints
    """Of each candidate sense, ascending."""
    concepts: Ints
    probabilities: Floats

    def candidates(self, phrase: int) -> tuple[Ints, Floats]:
        """Likeliest first."""
        first, end = np.searchsorted(self.phrases, [phrase, phrase + 1])
        order = first + np.argsort(-self.probabilities[first:end], kind="stable")
        return self.concepts[order], self.probabilities[order]


def link(
    cache: Cache,
    texts: Sequence[str],
    tokens: Sequence[Tokens],
    names: Sequence[Mentions] = (),
    least: float = MIN_PROBABILITY,
    chooser: Chooser | None = None,
) -> Linked:
    """For one text or more. `names` holds the mentions of the ambiguous name, which are passed over."""
    phrases = find_phrases(cache, texts, tokens, names)
    senses = weigh_senses(cache, texts, phrases)
    chances = probabilities((chooser or load_chooser(LINKER_FILE)).scores(senses.features), senses.phrases)
    best = best_of(chances, senses.phrases)
    best = best[chances[best] >= least]
    numbers = senses.phrases[best]
    firsts = phrases.firsts[numbers] - np.searchsorted(phrases.word_texts, phrases.texts[numbers])
    columns = (firsts, firsts + phrases.lengths[numbers], senses.concepts[best], chances[best], numbers)
    found = list(map(WordLink, *(column.tolist() for column in columns), strict=True))
    bounds = np.searchsorted(phrases.texts[numbers], np.arange(len(texts) + 1)).tolist()
    each = []
    for at, (text, words) in enumerate(zip(texts, tokens, strict=True)):
        links = with_short_forms(cache, text, words, found[bounds[at] : bounds[at + 1]], names[at] if names else None)
        table = np.array(links, np.float64).reshape(-1, len(WordLink._fields))
        first, end, concept, _, phrase = table.astype(np.int64).T
        each.append(Links(words.starts[first], words.ends[end - 1], concept, table[:, 3], phrase))
    return Linked(each, senses.phrases, senses.concepts, chances)
