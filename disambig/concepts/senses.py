"""The phrases of some texts that may name a concept, their candidate senses, and what speaks for each."""

import re
from collections.abc import Sequence
from functools import cache as remembered
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...graph.network.cache import Cache
from ...graph.support.arrays import Bools, Hashes, Ints, offsets_of, positions_in
from ...graph.support.hashing import MIXER, among
from ...graph.text.phrases import PhraseTable, tokenise_phrases
from ...graph.text.tokens import AFTER_BLANK_LINE, AFTER_PUNCTUATION, CAPITALISED, Tokens, tokenise
from ..names.lexicon import is_ordinary
from ..names.mentions import Mentions
from ..names.vocabulary import FUNCTION_WORDS, LEGAL_FORMS, TITLES
from .choice import Features
from .coherence import clues_of, coherence, fame_of, lead_over_rivals
from .recognition import MIN_KEYPHRASENESS, outermost

_MOST_SENSES = 8
_ESTABLISHED = 4
_LONGEST_ACRONYM = 5
_NAME_KEYPHRASENESS = 0.001
"""Enough for a phrase that is written as a name. Folded, "US" and "Turkey" are seldom links."""
_NO_LINK = re.compile(r"^[\W\d]*$|^the\s|,\s[a-z]|\w{4}[.!?;]\s")
_BREAK = AFTER_PUNCTUATION | AFTER_BLANK_LINE
_BESIDE = {
    "after the": (-1, ("the",)),
    "after in": (-1, ("in",)),
    "after a": (-1, ("a", "an")),
    "before s": (1, ("s",)),
}
_BESIDE_NAMES = TITLES | LEGAL_FORMS | FUNCTION_WORDS | {"prime", "foreign", "vice", "deputy", "chief"}
"""Their capitals do not make a longer name."""


class Phrases(NamedTuple):
    """Stretches of `words`, which holds the texts one after another."""

    words: Tokens
    word_texts: Ints
    firsts: Ints
    lengths: Ints
    forms: Ints

    @property
    def texts(self) -> Ints:
        return self.word_texts[self.firsts]


class CandidateSenses(NamedTuple):
    phrases: Ints
    """Which phrase each is a sense of, ascending."""
    concepts: Ints
    features: Features


def find_phrases(cache: Cache, texts: Sequence[str], tokens: Sequence[Tokens], names: Sequence[Mentions]) -> Phrases:
    """The outermost key phrases and names. `names` may be empty; its mentions are passed over."""
    words = Tokens(*map(np.concatenate, zip(*tokens, strict=True)))
    offsets = offsets_of([len(one.hashes) for one in tokens])
    word_texts = np.repeat(np.arange(len(tokens)), np.diff(offsets))
    words.flags[offsets[:-1][np.diff(offsets) > 0]] |= AFTER_BLANK_LINE
    reach = np.zeros(len(word_texts), np.int64)
    for offset, name in zip(offsets.tolist(), names, strict=False):
        reach[name.firsts + offset] = name.ends + offset
    firsts, lengths, forms = PhraseTable(cache.phrase_keys, cache.phrase_values).find(words)
    keyphraseness, lasts = cache.keyphraseness[forms], firsts + lengths - 1
    is_capital = words.flags[firsts] & words.flags[lasts] & CAPITALISED > 0
    # A rare link such as "Tehran radio" would hide the name in it.
    is_mixed = (words.flags[firsts] ^ words.flags[lasts]) & CAPITALISED > 0
    hides = is_mixed & (cache.form_links[forms] < _ESTABLISHED)
    # So would the title in "French President Ann Lee".
    before_name = words.flags.take(lasts + 1, mode="clip") == CAPITALISED
    is_title = before_name & among(words.hashes[lasts], _hashes(TITLES)) & (lasts + 1 < len(word_texts))
    wanted = (((keyphraseness >= MIN_KEYPHRASENESS) & ~hides) | is_capital) & ~is_title
    starts, ends = words.starts[firsts], words.ends[lasts]
    wanted &= (keyphraseness >= _NAME_KEYPHRASENESS) | (ends - starts <= _LONGEST_ACRONYM)
    columns = (word_texts[firsts], starts, ends, keyphraseness)
    places = zip(*(column[wanted].tolist() for column in columns), strict=True)
    wanted[wanted] = [_may_be_linked(texts[text], start, end, share) for text, start, end, share in places]
    kept = outermost(firsts, lengths, wanted, reach)
    return Phrases(words, word_texts, firsts[kept].astype(np.int64), lengths[kept].astype(np.int64), forms[kept])


def forms_of(cache: Cache, spellings: Sequence[str]) -> Ints:
    """The surface form that each is as a whole, or -1."""
    hashes, offsets = tokenise_phrases(spellings)
    flags, sizes = np.zeros(len(hashes), np.uint8), np.diff(offsets)
    flags[offsets[:-1][sizes > 0]] = AFTER_BLANK_LINE
    found = PhraseTable(cache.phrase_keys, cache.phrase_values).find(Tokens(hashes, offsets, offsets, flags))
    owners = np.searchsorted(offsets, found.firsts, "right") - 1
    whole = found.lengths == sizes[owners]
    forms = np.full(len(spellings), -1)
    forms[owners[whole]] = found.numbers[whole]
    return forms


def weigh_senses(cache: Cache, texts: Sequence[str], phrases: Phrases) -> CandidateSenses:
    cells, firsts, which = np.unique(phrases.texts << 32 | phrases.forms, return_index=True, return_inverse=True)
    forms = cells & 0xFFFFFFFF
    positions, counts = positions_in(cache.sense_offsets, forms)
    owners = np.repeat(np.arange(len(forms)), counts)
    likely = positions - cache.sense_offsets[forms][owners] < _MOST_SENSES
    positions, owners = positions[likely], owners[likely]
    concepts = cache.senses[positions].astype(np.int64)
    links, all_links = cache.sense_links[positions], np.maximum(cache.form_links[forms][owners], 1)
    clues = clues_of(cache, phrases.forms, phrases.texts, len(texts))
    in_text = coherence(cache, concepts, cells[owners] >> 32, clues, forms[owners])
    in_text |= {
        f"lead in {key}": lead_over_rivals(in_text[key], owners) for key in ("mean relatedness", "closest clues")
    }
    in_text |= _titles(cache, concepts, phrases, firsts[owners])
    in_text |= {
        "share": links / all_links,
        "log share": np.log((links + 0.1) / all_links),
        "lead in share": lead_over_rivals(links / all_links, owners),
        "share of none": 1 - np.bincount(owners, links, len(forms))[owners] / all_links,
        "few links": 1 / np.sqrt(links + 1),
        "fame": fame_of(cache, concepts),
        "lead in fame": lead_over_rivals(fame_of(cache, concepts), owners),
        "keyphraseness": np.log(cache.keyphraseness[forms][owners] + _NAME_KEYPHRASENESS),
    }
    senses, counts = positions_in(offsets_of(np.bincount(owners, minlength=len(forms))), which)
    numbers = np.repeat(np.arange(len(which)), counts)
    features: dict[str, np.ndarray] = {key: values[senses] for key, values in in_text.items()}
    features |= {key: values[numbers] for key, values in _wording(texts, phrases).items()}
    is_adjective = features["one word"] & features["capitalised"] & features["before a content word"]
    features["adjective for a language or a people"] = is_adjective & features["title ends in lower case"]
    features["fame for an adjective"] = is_adjective * features["fame"]
    return CandidateSenses(numbers, concepts[senses], features)


def _may_be_linked(text: str, start: int, end: int, keyphraseness: float) -> bool:
    spelt = text[start:end]
    if keyphraseness >= MIN_KEYPHRASENESS:
        return _is_whole(spelt)
    if spelt.isupper():
        is_shouted = text[max(start - 3, 0) : start].isupper() or text[end : end + 3].isupper()
        return not is_shouted and len(spelt) <= _LONGEST_ACRONYM and _is_whole(spelt)
    return keyphraseness >= _NAME_KEYPHRASENESS and not is_ordinary(spelt.lower()) and _is_whole(spelt)


@lru_cache(1 << 16)
def _is_whole(spelt: str) -> bool:
    """A bare number is a date or an amount, whatever Wikipedia's lists link it to. No link runs past a clause."""
    return (len(spelt) > 1 or not spelt.isascii()) and not _NO_LINK.search(spelt)


def _wording(texts: Sequence[str], phrases: Phrases) -> dict[str, Bools]:
    words, firsts, ends = phrases.words, phrases.firsts, phrases.firsts + phrases.lengths
    flags = np.append(words.flags, np.uint8(AFTER_BLANK_LINE))
    follows, runs_on = flags[firsts] & _BREAK == 0, flags[ends] & _BREAK == 0
    places = zip(phrases.texts.tolist(), words.starts[firsts].tolist(), words.ends[ends - 1].tolist(), strict=True)
    is_capital = (words.flags & CAPITALISED > 0) & ~among(words.hashes, _hashes(_BESIDE_NAMES))
    in_phrase = np.zeros(len(flags) + 1, bool)
    in_phrase[firsts], in_phrase[ends - 1] = True, True
    modifies = runs_on & ~among(words.hashes.take(ends, mode="clip"), _hashes(FUNCTION_WORDS))
    features = {
        "one word": phrases.lengths == 1,
        "capitalised": flags[firsts] & CAPITALISED > 0,
        "all capitals": np.array(
            [end - start < 6 and texts[at][start:end].isupper() for at, start, end in places], bool
        ),
        "after a break": ~follows,
        "after a capital": follows & is_capital[firsts - 1] & (flags[firsts - 1] & _BREAK == 0),
        "before a capital": runs_on & is_capital.take(ends, mode="clip"),
        "before a content word": modifies,
        "before a break": ~runs_on,
    }
    features["after another name"] = features["after a capital"] & in_phrase[firsts - 1]
    features["before another name"] = features["before a capital"] & in_phrase[ends]
    for key, (step, listed) in _BESIDE.items():
        features[key] = among(words.hashes.take(firsts - 1 if step < 0 else ends, mode="clip"), _hashes(listed))
    return features


def _titles(cache: Cache, concepts: Ints, phrases: Phrases, numbers: Ints) -> dict[str, np.ndarray]:
    """How each candidate's title differs from the phrase with that number, and whether the text has the rest."""
    distinct, which = np.unique(concepts, return_inverse=True)
    titles = cache.titles(distinct)
    hashes, offsets = tokenise_phrases(titles)
    positions, counts = positions_in(offsets, which)
    owners, title_words = np.repeat(np.arange(len(concepts)), counts), hashes[positions]
    lengths = phrases.lengths[numbers]
    own = np.repeat(phrases.firsts[numbers] - offsets_of(lengths)[:-1], lengths) + np.arange(lengths.sum())
    in_phrase = _occur(title_words, owners, phrases.words.hashes[own], np.repeat(np.arange(len(concepts)), lengths))
    in_text = _occur(title_words, phrases.texts[numbers][owners], phrases.words.hashes, phrases.word_texts)
    shared, further, found = (
        np.bincount(owners, m, len(concepts)) for m in (in_phrase, ~in_phrase, in_text & ~in_phrase)
    )
    heads = [title.partition(" (")[0].split() for title in titles]
    return {
        "is the title": (further == 0) & (shared == lengths),
        "share in the title": np.minimum(shared / lengths, 1),
        "further words": np.minimum(further, 3),
        "further words in the text": found / np.maximum(further, 1),
        "title has brackets": np.array([title.endswith(")") for title in titles], bool)[which],
        "title ends in lower case": np.array([head[-1].islower() for head in heads], bool)[which],
        "title is a name": np.array([len(head) > 1 and head[-1][0].isupper() for head in heads], bool)[which],
        "title has a year": np.array([head[0][0].isdigit() for head in heads], bool)[which],
    }


def _occur(words: Hashes, owners: Ints, others: Hashes, other_owners: Ints) -> Bools:
    """Whether each word is among the other words of its own owner."""
    return among(words + owners.astype(np.uint64) * MIXER, others + other_owners.astype(np.uint64) * MIXER)


@remembered
def _hashes(listed: frozenset[str] | tuple[str, ...]) -> Hashes:
    return tokenise(" ".join(listed)).hashes
