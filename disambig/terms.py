"""Documents as sparse counts of terms, which are the tokeniser's hashes of words or of runs of words."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..graph.support.arrays import Floats, Hashes, Ints, offsets_of
from ..graph.support.hashing import MIXER, among
from ..graph.text.folding import stop_words
from ..graph.text.tokens import AFTER_BLANK_LINE, AFTER_PUNCTUATION, CAPITALISED, Tokens, tokenise
from .names.parsing import name_words
from .pile import Pile

BREAK = AFTER_PUNCTUATION | AFTER_BLANK_LINE

_LONGEST_NAME = 5
_BLOCK = 512
_COMMON = 0.05


class Terms(NamedTuple):
    counts: csr_array
    """One row a document and one column a term, as float32."""
    hashes: Hashes
    """Each column's term, ascending."""

    def shared(self, least: int = 2) -> Terms:
        """Only the terms that `least` documents or more have."""
        kept = np.flatnonzero(document_frequencies(self.counts) >= least)
        return Terms(self.counts[:, kept], self.hashes[kept])


def count_terms(documents: Sequence[Hashes]) -> Terms:
    """Counts any hashes: `content_words(...)`, `named_entities(...)`, or each of `pile.tokens`' own."""
    distinct = [np.unique(hashes, return_counts=True) for hashes in documents]
    nothing = [np.empty(0, np.uint64)]
    hashes, columns = np.unique(np.concatenate(nothing + [terms for terms, _ in distinct]), return_inverse=True)
    counts = np.concatenate(nothing + [counts for _, counts in distinct], dtype=np.float32)
    starts = offsets_of([len(terms) for terms, _ in distinct])
    return Terms(csr_array((counts, columns, starts), shape=(len(documents), len(hashes))), hashes)


def document_frequencies(counts: csr_array) -> Ints:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def tf_idf(counts: csr_array, idf: Floats | None = None) -> csr_array:
    """Rows of unit length, weighted (1 + ln tf) × idf. The default `idf` is ln((n + 1) / df) in `counts`."""
    if idf is None:
        idf = np.log((counts.shape[0] + 1) / np.maximum(document_frequencies(counts), 1))
    weights = ((1 + np.log(counts.data)) * idf[counts.indices]).astype(np.float32)
    return unit_rows(csr_array((weights, counts.indices, counts.indptr), shape=counts.shape))


def unit_rows(vectors: csr_array) -> csr_array:
    lengths = np.maximum(np.sqrt(vectors.power(2).sum(axis=1)), 1e-30)
    scaled = (vectors.data / np.repeat(lengths, np.diff(vectors.indptr))).astype(np.float32)
    return csr_array((scaled, vectors.indices, vectors.indptr), shape=vectors.shape)


def unit_length(vectors: Floats) -> Floats:
    """`unit_rows` for a dense array. Zeros stay zeros."""
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32(1e-9))
    return scaled


def cosines(vectors: csr_array) -> Floats:
    """All pairs of rows of unit length, as a dense float32 matrix. An empty row has 0 with every other."""
    size = vectors.shape[0]
    # Common terms cost a sparse product the square of their frequency: a dense one is far quicker.
    is_common = document_frequencies(vectors) > max(_COMMON * size, _BLOCK / 8)
    common, rare = vectors[:, np.flatnonzero(is_common)].toarray(), vectors[:, np.flatnonzero(~is_common)]
    postings = rare.T.tocsr()
    similarity = np.empty((size, size), np.float32)
    for start in range(0, size, _BLOCK):
        rows = slice(start, start + _BLOCK)
        similarity[rows] = (rare[rows] @ postings).toarray() + common[rows] @ common.T
    return np.clip(similarity, 0, 1, out=similarity)


def hashes_of(words: Iterable[str]) -> Hashes:
    """The distinct hashes of some words, ascending."""
    return np.unique(tokenise(" ".join(words)).hashes)


@cache
def stop_hashes(language: str) -> Hashes:
    return hashes_of(word for word in stop_words(language) if " " not in word)


def ignored_words(name: str, language: str) -> Hashes:
    """The words that are no evidence: the language's stop words and the name's own."""
    return np.union1d(stop_hashes(language), hashes_of(name_words(name)))


def content_words(pile: Pile, language: str) -> list[Hashes]:
    """Each document's words in order, without `ignored_words`."""
    ignored = ignored_words(pile.name, language)
    return [tokens.hashes[~among(tokens.hashes, ignored)] for tokens in pile.tokens]


def named_entities(pile: Pile, language: str) -> list[Hashes]:
    """Each document's runs of up to five capitalised content words, one hash a run.

    A word alone counts only if the pile capitalises it more often than not, which rules out most words that
    merely start a sentence.
    """
    ignored = ignored_words(pile.name, language)
    words = np.concatenate([tokens.hashes for tokens in pile.tokens])
    flags = np.concatenate([tokens.flags for tokens in pile.tokens])
    starts = offsets_of([len(tokens.hashes) for tokens in pile.tokens])
    flags[starts[starts < len(flags)]] |= BREAK
    capital = (flags & CAPITALISED > 0) & ~among(words, ignored)
    continues = capital & np.roll(capital, 1) & (flags & BREAK == 0)
    firsts = np.flatnonzero(capital & ~continues)
    lengths = np.flatnonzero(capital & ~np.roll(continues, -1)) + 1 - firsts
    ordered, capitals, alone = np.sort(words), np.sort(words[capital]), words[firsts]
    is_proper = 2 * _occurrences(alone, capitals) > _occurrences(alone, ordered)
    kept = (lengths <= _LONGEST_NAME) & ((lengths > 1) | is_proper)
    firsts, lengths = firsts[kept], lengths[kept]
    runs = words[firsts] * MIXER
    for step in range(1, _LONGEST_NAME):
        longer = lengths > step
        runs[longer] = (runs[longer] ^ words[firsts[longer] + step]) * MIXER
    return np.split(runs, np.searchsorted(firsts, starts[1:-1]))


def spellings(pile: Pile, hashes: Hashes) -> dict[int, str]:
    """How the pile first spells each of some single words, by hash."""
    found: dict[int, str] = {}
    wanted = np.unique(hashes)
    for text, tokens in zip(pile.texts, pile.tokens, strict=True):
        if not len(wanted):
            break
        found |= _spelt_in(text, tokens, wanted)
        wanted = wanted[~among(wanted, tokens.hashes)]
    return found


def _spelt_in(text: str, tokens: Tokens, wanted: Hashes) -> dict[int, str]:
    places = np.flatnonzero(among(tokens.hashes, wanted))
    hashes, firsts = np.unique(tokens.hashes[places], return_index=True)
    spans = zip(tokens.starts[places[firsts]].tolist(), tokens.ends[places[firsts]].tolist(), strict=True)
    return {word: text[start:end] for word, (start, end) in zip(hashes.tolist(), spans, strict=True)}


def _occurrences(hashes: Hashes, ascending: Hashes) -> Ints:
    return np.searchsorted(ascending, hashes, "right") - np.searchsorted(ascending, hashes)
