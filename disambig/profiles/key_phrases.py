"""The words and phrases that tell each entity from the rest of the pile."""

import re
from collections.abc import Iterator, Sequence
from functools import cache as remembered
from typing import NamedTuple

import numpy as np

from ...graph.support.arrays import Bools, Floats, Hashes, Ints
from ...graph.support.hashing import MIXER, among
from ...graph.text.folding import words
from ...graph.text.tokens import CAPITALISED
from ..articles.context import Context, Item, WikiPhrases
from ..terms import BREAK, hashes_of
from .vocabulary import is_in

_LONGEST = 5
_RARE_ENOUGH = 0.5
"""Rarer words are no better in a label: many are misspellings and codes."""
_WORD, _PAIR, _NAME, _WIKI_PHRASE = 1.0, 1.5, 1.8, 2.2
_EXCLUSIVENESS = 0.7
_CONSIDERED = 30
_CODE_AFTER = re.compile(r"\.[a-z]|[(=_@/<>{}\\]|\s=")
_CODE_BEFORE = re.compile(r"\w[.(]$|[=_@/<>{}\\$#&?]$")
_JOINERS = ("of", "de", "del")


class Spans(NamedTuple):
    """Stretches of a context's words."""

    firsts: Ints
    lengths: Ints


class KeyPhrases:
    """`owners` numbers each item's entity from 0."""

    def __init__(self, items: Sequence[Item], context: Context, owners: Ints, wiki: WikiPhrases | None) -> None:
        self._texts, self._context = [pile.texts[at] for pile, at in items], context
        firsts, lengths, quality = _candidates(context, wiki)
        _, terms, counts = np.unique(_hashed(context, firsts, lengths), return_inverse=True, return_counts=True)
        # Two words that meet only once are seldom a phrase.
        quality[(quality == _PAIR) & (counts[terms] < 2)] = _WORD / 2
        worth = np.zeros(len(counts))
        np.maximum.at(worth, terms, quality * _rarest(context, firsts, lengths))
        sources = context.items[firsts]
        # Inside a sentence a word has its own letter case, which it has not in a heading or an address.
        ranks = np.argsort(np.argsort([pile.documents[at].id for pile, at in items]))
        by_spelling = np.lexsort((ranks[sources], context.tokens.flags[firsts] & BREAK > 0))
        examples = by_spelling[np.unique((owners[sources] << 32 | terms)[by_spelling], return_index=True)[1]]
        cells, inverse = np.unique(sources << 32 | terms, return_inverse=True)
        documents, terms = cells >> 32, cells & 0xFFFFFFFF
        presence = np.sqrt(np.minimum(np.bincount(inverse, context.closeness[firsts]), 3))
        cells, inverse = np.unique(owners[documents] << 32 | terms, return_inverse=True)
        support, own_terms = np.bincount(inverse, presence), cells & 0xFFFFFFFF
        telling = worth[own_terms] * (support / np.bincount(terms, presence)[own_terms]) ** _EXCLUSIVENESS
        order = np.lexsort((-(support * telling).round(6), cells >> 32))
        self._ranked = (firsts[examples[order]], lengths[examples[order]], np.bincount(inverse)[order])
        self._offsets = np.searchsorted(cells >> 32, np.arange(owners.max() + 2)).tolist()
        shared = np.bincount(documents, presence * (support[inverse] - presence) * telling[inverse], len(owners))
        self.typicality: Floats = (shared / np.sqrt(np.bincount(documents, minlength=len(owners)) + 1)).round(6)
        """For each document, how much it has of what its entity's other documents have."""

    def of(self, owner: int) -> Iterator[tuple[str, int]]:
        """Best first, each with how many of the owner's documents have it. None repeats a word of an earlier one."""
        start, end = self._offsets[owner : owner + 2]
        firsts, lengths, counts = (array[start : min(end, start + _CONSIDERED)] for array in self._ranked)
        tokens, used = self._context.tokens, set[str]()
        columns = (self._context.items[firsts], tokens.starts[firsts], tokens.ends[firsts + lengths - 1], counts)
        for document, first, last, count in zip(*(column.tolist() for column in columns), strict=True):
            phrase = " ".join(self._texts[document][first:last].split())
            parts = set(words(phrase)).difference(_JOINERS)
            if used.isdisjoint(parts) and _is_readable(phrase):
                used |= parts
                if not _is_code(self._texts[document], first, last):
                    yield phrase, count


def _is_readable(phrase: str) -> bool:
    is_long_enough = len(phrase.encode()) > 2 + (len(phrase) == 1)
    return is_long_enough and not any(map(str.isdigit, phrase)) and not is_in("boundaries", phrase.split()[0])


def _is_code(text: str, start: int, end: int) -> bool:
    """As in `document.writeln(` and `?surname=`, which a page's scripts and addresses leave in its text."""
    return bool(_CODE_AFTER.match(text, end) or _CODE_BEFORE.search(text, max(start - 2, 0), start))


def _candidates(context: Context, wiki: WikiPhrases | None) -> tuple[Ints, Ints, Floats]:
    """Each one's first word, length and quality. Words inside a name or a phrase of the wiki are none."""
    joined = context.tokens.flags & BREAK == 0
    names = _names(context, joined)
    kinds = [(names, _NAME)]
    if wiki is not None:
        kinds.insert(0, (Spans(wiki.firsts, wiki.lengths), _WIKI_PHRASE))
    depth = np.zeros(len(joined) + 1, np.int64)
    for (firsts, lengths), _ in kinds:
        depth += np.bincount(firsts, minlength=len(depth)) - np.bincount(firsts + lengths, minlength=len(depth))
    free = context.telling & (np.cumsum(depth)[:-1] == 0)
    singles, pairs = np.flatnonzero(free), np.flatnonzero(free[:-1] & free[1:] & joined[1:])
    kinds += [(Spans(singles, np.ones_like(singles)), _WORD), (Spans(pairs, np.full_like(pairs, 2)), _PAIR)]
    firsts = np.concatenate([spans.firsts for spans, _ in kinds])
    lengths = np.concatenate([spans.lengths for spans, _ in kinds])
    quality = np.repeat([quality for _, quality in kinds], [len(spans.firsts) for spans, _ in kinds])
    _, distinct = np.unique(firsts << 8 | lengths, return_index=True)
    return firsts[distinct], lengths[distinct], quality[distinct]


def _names(context: Context, joined: Bools) -> Spans:
    """Runs of two or more capitalised words, such as "New York" and "University of Leeds"."""
    capital = (context.tokens.flags & CAPITALISED > 0) & ~context.in_name & ~context.furniture
    strong = capital & context.telling
    leads_on = np.append(strong[1:] & joined[1:], False)[: len(strong)]
    follows = np.append(False, capital[:-1])[: len(strong)] & joined
    is_joiner = among(context.tokens.hashes, _joiners())
    inside = strong | (capital & (context.rarity > 0) & joined) | (leads_on & joined & (capital | is_joiner & follows))
    continues = inside & joined & np.append(False, inside[:-1])[: len(strong)]
    firsts = np.flatnonzero(inside & ~continues)
    lengths = np.flatnonzero(inside & ~np.append(continues[1:], False)[: len(strong)]) + 1 - firsts
    kept = (lengths > 1) & (lengths <= _LONGEST) & ~is_joiner[firsts]
    return Spans(firsts[kept], lengths[kept])


@remembered
def _joiners() -> Hashes:
    return hashes_of(_JOINERS)


def _hashed(context: Context, firsts: Ints, lengths: Ints) -> Hashes:
    hashes = context.tokens.hashes[firsts] * MIXER
    for step in range(1, lengths.max(initial=0)):
        longer = lengths > step
        hashes[longer] = (hashes[longer] ^ context.tokens.hashes[firsts[longer] + step]) * MIXER
    return hashes


def _rarest(context: Context, firsts: Ints, lengths: Ints) -> Floats:
    """A phrase is as rare as its first and last words together."""
    last = np.where(lengths > 1, context.rarity[firsts + lengths - 1], 0)
    return np.minimum(context.rarity[firsts] + last, _RARE_ENOUGH)
