from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from namesakes.disambig.document import Document
from namesakes.disambig.language.detection import language_of
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings
from namesakes.disambig.terms import content_words, cosines, count_terms, named_entities, spellings, tf_idf
from namesakes.graph.errors import InputError


def detect_language(texts):
    return language_of(Pile("X", [Document("1", text) for text in texts]), Settings())


def pile(*texts):
    return Pile("Michael Jordan", [Document(str(at), text) for at, text in enumerate(texts)])


@given(st.lists(st.lists(st.sampled_from([0, 1, 7, 2**63, 2**64 - 1])), min_size=1))
def test_counts(documents):
    terms = count_terms([np.array(words, np.uint64) for words in documents])
    for row, words in zip(terms.counts.toarray(), documents, strict=True):
        assert {word: count for word, count in zip(terms.hashes.tolist(), row, strict=True) if count} == Counter(words)


def test_cosines_over_common_and_rare_terms():
    counts = np.random.default_rng(0).poisson(np.geomspace(0.002, 1, 60), (600, 60))
    counts[5] = 0
    weights = np.where(counts, 1 + np.log(np.maximum(counts, 1)), 0) * np.log(601 / np.maximum((counts > 0).sum(0), 1))
    weights /= np.maximum(np.linalg.norm(weights, axis=1, keepdims=True), 1e-9)
    assert np.allclose(cosines(tf_idf(csr_array(counts.astype(np.float32)))), weights @ weights.T, atol=1e-5)


def test_content_words_and_their_spellings():
    documents = pile("The Café of Michael JORDAN", "a cafe")
    first, second = content_words(documents, "en")
    assert first.tolist() == second.tolist()
    assert list(spellings(documents, first).values()) == ["Café"]


def test_named_entities():
    texts = "Rain hit the Chicago Bulls", "CHICAGO BULLS and rain, rain", "", "Chicago, Bulls", "Michael Jordan"
    names = named_entities(pile(*texts), "en")
    assert list(map(len, names)) == [1, 1, 0, 2, 0]
    assert names[0] == names[1]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "He was born in Brooklyn and has played for the team since then."),
        ("es", "El presidente dijo que los ministros no están de acuerdo con ella."),
        ("ro", "Președintele a spus că miniștrii nu sunt de acord cu această lege, dar vor vota."),
        ("bg", "Президентът каза, че министрите не са съгласни с този закон."),
        ("de", "Der Präsident sagte, dass die Minister nicht damit einverstanden sind."),
        ("en", ""),
    ],
)
def test_languages(language, text):
    assert detect_language([text]) == language


def test_the_users_language_wins():
    assert language_of(pile("He was born there"), Settings(language="pt-BR")) == "pt"
    with pytest.raises(InputError, match="Choose from"):
        language_of(pile("x"), Settings(language="klingon"))
