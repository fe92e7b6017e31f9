import unicodedata

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from namesakes.graph.text.folding import MAX_WORDS, fold, words
from namesakes.graph.text.phrases import PhraseTable, tokenise_phrases
from namesakes.graph.text.tokens import AFTER_BLANK_LINE, AFTER_PUNCTUATION, CAPITALISED, tokenise


@given(st.text())
def test_the_compiled_tokeniser_finds_the_same_words(text):
    tokens = tokenise(text)
    assert [fold(text[start:end]) for start, end in zip(tokens.starts, tokens.ends, strict=True)] == words(text)
    assert np.array_equal(tokens.hashes, tokenise(fold(text)).hashes)


def test_folding_a_folded_character_changes_nothing():
    everything = " ".join(chr(code) for code in range(0x20000) if not 0xD800 <= code < 0xE000)
    once = words(everything)
    assert [pair for pair in zip(once, words(" ".join(once)), strict=True) if pair[0] != pair[1]] == []


def test_case_and_accents_fold_away():
    assert fold("TIMIȘOARA, Łódź & ΟΔΌΣ!") == fold("Timişoara lodz οδος") == "timisoara lodz οδοσ"
    assert fold(unicodedata.normalize("NFD", "Beyoncé")) == "beyonce"
    assert words("東京 tower") == ["東", "京", "tower"]


def test_flags():
    expected = [CAPITALISED, AFTER_PUNCTUATION, 0, AFTER_BLANK_LINE | CAPITALISED]
    assert tokenise("One, two\nthree\r\n\r\nFour").flags.tolist() == expected


phrases = st.lists(st.sampled_from("abc"), min_size=1, max_size=MAX_WORDS + 1).map(" ".join)


@given(st.lists(phrases, unique=True), st.lists(st.sampled_from("abcd"), max_size=40))
def test_the_phrase_table_finds_what_a_plain_search_finds(known, text):
    table = PhraseTable.empty(sum(len(phrase.split()) for phrase in known))
    table.add_tokenised(*tokenise_phrases(known), 0)
    expected = [
        (first, length, known.index(phrase))
        for first in range(len(text))
        for length in range(1, min(MAX_WORDS, len(text) - first) + 1)
        if (phrase := " ".join(text[first : first + length])) in known
    ]
    assert list(zip(*table.find(tokenise(" ".join(text))), strict=True)) == expected


def test_no_phrase_crosses_a_blank_line():
    table = PhraseTable.empty(2)
    table.add_tokenised(*tokenise_phrases(["new york"]), 0)
    assert table.find(tokenise("New\nYork, new\n\nYork")).firsts.tolist() == [0]
