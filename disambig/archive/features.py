"""What the tagger sees of each word that may be part of a name: its shape, its neighbours and what is known of them."""

from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ...graph.support.arrays import Bools, Hashes, Ints
from ...graph.support.hashing import MIXER, among
from ...graph.text.phrases import PhraseTable, tokenise_phrases
from ...graph.text.tokens import AFTER_BLANK_LINE, CAPITALISED, Tokens, tokenise
from ..names import vocabulary
from ..names.lexicon import lexicon
from ..names.spelling import plain

SLOTS = 1 << 19
WORD_FEATURES = 5
"""The first features name the word itself. Training hides them now and then, to prepare for unknown words."""

_LINKS = "of the and for s on de del della der den van von da di du la le al el bin ibn y"
_CLASSES = (
    vocabulary.FORMS_OF_ADDRESS,
    vocabulary.TITLES,
    vocabulary.LEGAL_FORMS,
    vocabulary.OF_ORGANISATIONS,
    vocabulary.FUNCTION_WORDS,
    vocabulary.PARTICLES,
    vocabulary.CAPITALISED_WORDS,
)
_PLAIN_MARKS = str.maketrans("’‘“”–—\xa0\r\t", "''\"\"--   ")
_MOST_KNOWN = 500_000


class Capitalised(NamedTuple):
    places: Ints
    slots: Ints
    """One row for each place, and one column for each feature."""
    continues: Bools
    """Whether it can go on with a name that the candidate before it is in."""


class Describer:
    def __init__(self, names: list[str], kinds: Ints) -> None:
        """`names` are well-known ones, of these `kinds`."""
        hashes, offsets = tokenise_phrases(names)
        self._table, self._kinds = PhraseTable.empty(len(hashes)), kinds
        self._table.add_tokenised(hashes, offsets, 0)
        self._links = tokenise(_LINKS).hashes
        self._known: dict[int, tuple[int, int, int, int]] = {}

    def candidates(self, text: str, tokens: Tokens) -> Capitalised:
        codes = np.frombuffer(f"{text.translate(_PLAIN_MARKS)}\n\n".encode("utf-32-le", "replace"), np.uint32)
        shape, gap = _shapes(codes, tokens), _gaps(codes, tokens)
        named = np.pad(shape & 3 > 0, 2)
        between = (named[:-4] | named[1:-3]) & (named[3:-1] | named[4:])
        places = np.flatnonzero(named[2:-2] | (between & among(tokens.hashes, self._links)))
        continues = (np.diff(places, prepend=-2) == 1) & (tokens.flags[places] & AFTER_BLANK_LINE == 0)
        traits = self._traits(text, tokens)
        word, sort, suffix, prefix = tokens.hashes, traits[:, 0], traits[:, 1], traits[:, 2]
        capital = tokens.flags & CAPITALISED > 0
        introduced = word[1:][(traits[:-1, 3] > 0) & capital[:-1] & capital[1:]]
        elsewhere = among(word, word[~capital]) + 2 * among(word, introduced)
        known = self.known_names(tokens)
        columns = (word, sort, suffix, prefix, shape, gap, elsewhere, known)
        w, c, x, p, s, g, e, k = (_Shifted(column, places) for column in columns)
        features = [
            *[(w[0],), (w[0], s[0]), (w[0], w[1]), (w[-1], w[0]), (w[0], s[-1], s[1])],
            *[(k[0],), (k[0], s[0], c[0]), (k[0], k[-1], g[0]), (k[0], k[1], g[1]), (k[0], s[-1], s[1])],
            *[(c[0], s[0]), (x[0], s[0]), (p[0],), (c[0], s[0], g[0]), (e[0], c[0], s[0]), (e[0], g[0], s[1])],
            *[(w[-1],), (w[1],), (w[-2],), (w[2],), (w[-1], g[0], s[-1]), (w[1], g[1], s[1]), (x[1],), (x[-1],)],
            *[(w[-2], w[-1]), (w[1], w[2]), (w[1], c[0], s[0]), (w[-1], c[0], s[0]), (w[2], s[1], g[1], g[2])],
            *[(c[-1], s[-1], g[0], c[0]), (c[1], s[1], g[1], c[0]), (c[2], s[2], s[1], g[1], g[2])],
            *[(s[-1], g[0], s[0], g[1], s[1]), (s[-2], s[-1], g[0], s[0]), (s[0], g[1], s[1], g[2], s[2])],
            *[(c[-2], s[-2], s[-1], g[-1], g[0]), (e[1], s[1], g[1], c[0])],
        ]
        slots = np.column_stack([_slots(number, parts) for number, parts in enumerate(features)])
        return Capitalised(places, slots, continues)

    def known_names(self, tokens: Tokens) -> Ints:
        """For each word, the kind of the longest well-known name that it is in, and where in that it stands."""
        marks = np.zeros(len(tokens.hashes), np.int64)
        firsts, lengths, numbers = self._table.find(tokens)
        kept = np.flatnonzero((tokens.flags[firsts] & tokens.flags[firsts + lengths - 1]) & CAPITALISED)
        for at in kept[np.argsort(lengths[kept], kind="stable")].tolist():
            first, last = firsts[at], firsts[at] + lengths[at] - 1
            marks[first : last + 1] = 4 * (1 + self._kinds[numbers[at]])
            marks[first] += 1
            marks[last] += 2
        return marks

    def _traits(self, text: str, tokens: Tokens) -> Ints:
        if len(self._known) > _MOST_KNOWN:
            self._known = {}
        known = self._known
        words, firsts, places = np.unique(tokens.hashes, return_index=True, return_inverse=True)
        spans = zip(words.tolist(), tokens.starts[firsts].tolist(), tokens.ends[firsts].tolist(), strict=True)
        rows = [known.get(word) or known.setdefault(word, _traits_of(text[start:end])) for word, start, end in spans]
        return np.array(rows, np.int64).reshape(-1, 4)[places]


class _Shifted:
    """A column's values some words before or after each candidate."""

    def __init__(self, column: Ints | Hashes, places: Ints) -> None:
        self._padded = np.zeros(len(column) + 4, np.uint64)
        self._padded[2:-2] = column
        self._rows = self._padded[places + np.arange(5)[:, None]]

    def __getitem__(self, shift: int) -> Hashes:
        row: Hashes = self._rows[shift + 2]
        return row


def _traits_of(written: str) -> tuple[int, int, int, int]:
    """Its sort, its ending, its beginning, and whether a surname is likely to follow it."""
    word, known = plain(written), lexicon()
    tenth = known.lower_case.get(word)
    case = 0 if tenth is None else 1 + (tenth > 0) + (tenth > 2) + (tenth > 6)
    closed = next((at for at, words in enumerate(_CLASSES, 1) if word in words), 0)
    is_given = word in known.given
    sort = case + 5 * is_given + 10 * (word in known.surnames) + 20 * closed
    return sort, crc32(word[-3:].encode()), crc32(word[:3].encode()), int(is_given or closed == 1)


def _shapes(codes: NDArray[np.uint32], tokens: Tokens) -> Ints:
    """Bits for a capital first, a capital within, capitals only and a digit; then how short it is."""
    starts, ends = tokens.starts, tokens.ends
    capitals, digits = (np.append(0, np.cumsum((codes >= low) & (codes <= high))) for low, high in (b"AZ", b"09"))
    within, length = capitals[ends] - capitals[starts + 1], ends - starts
    bits = (tokens.flags & CAPITALISED) + 2 * (within > 0) + 4 * ((within == length - 1) & (length > 1))
    shapes: Ints = bits + 8 * (digits[ends] > digits[starts]) + 16 * np.digitize(length, (2, 3, 5))
    return shapes


def _gaps(codes: NDArray[np.uint32], tokens: Tokens) -> Ints:
    """The first mark before each word, whether a space is beside it, and whether a block starts."""
    after = np.append(-2, tokens.ends[:-1])[: len(tokens.ends)]
    wide = tokens.starts - after > 1
    marks = np.where((codes[after] == ord(" ")) & wide, codes[after + 1], codes[after]).astype(np.int64)
    # A space makes a dash of a hyphen. Around other marks it is only a habit.
    spaced = wide & ((marks == ord("-")) | (marks == ord(".")))
    gaps: Ints = np.where(tokens.flags & AFTER_BLANK_LINE, ord("\n"), marks) * 2 + spaced
    return gaps


def _slots(number: int, parts: tuple[Hashes, ...]) -> Ints:
    mixed = np.full(len(parts[0]), number + 1, np.uint64)
    for part in parts:
        mixed = (mixed ^ part) * MIXER
        mixed ^= mixed >> np.uint64(29)
    return ((mixed * MIXER >> np.uint64(33)) % np.uint64(SLOTS)).astype(np.int32)
