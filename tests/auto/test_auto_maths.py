import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesakes.disambig.auto.background import rarity, reading_language
from namesakes.disambig.auto.flags import without_glue
from namesakes.disambig.auto.stopping import best_threshold
from namesakes.disambig.document import Document
from namesakes.disambig.linkage import cut, merge_tree
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings
from namesakes.graph.tokens import tokenise


def random_chances(size, seed):
    upper = np.triu(np.random.default_rng(seed).random((size, size)) ** 2, 1)
    return upper + upper.T + np.eye(size)


def expected_f(chances, labels):
    together = labels[:, None] == labels
    shared = (chances * together).sum(axis=1)
    precision, recall = (shared / together.sum(axis=1)).mean(), (shared / chances.sum(axis=1)).mean()
    return 2 * precision * recall / (precision + recall)


@given(st.integers(1, 12), st.integers(0, 1000))
def test_the_threshold_is_the_best_of_all_cuts(size, seed):
    chances = random_chances(size, seed)
    merges = merge_tree(chances)
    chosen = expected_f(chances, cut(merges, size, threshold=best_threshold(chances, merges)))
    assert chosen == pytest.approx(max(expected_f(chances, cut(merges, size, k=k + 1)) for k in range(size)))


@given(st.integers(3, 10), st.integers(0, 1000), st.floats(0.05, 0.95))
def test_a_document_set_aside_bridges_nothing_even_by_single_link(size, seed, threshold):
    chances = random_chances(size, seed)
    labels = cut(merge_tree(without_glue(chances, np.arange(size) == 0), "single"), size, threshold=threshold)[1:]
    alone = cut(merge_tree(chances[1:, 1:], "single"), size - 1, threshold=threshold)
    assert ((labels[:, None] == labels) == (alone[:, None] == alone)).all()


@pytest.mark.parametrize(
    ("language", "text"), [("en", "the house basketball qzxvk"), ("es", "de casa baloncesto qzxvk")]
)
def test_rarity_rises_as_words_get_rarer(language, text):
    rarities = rarity(tokenise(text).hashes, language)
    assert rarities[0] == 0 and rarities[-1] == 1 and (np.diff(rarities) > 0).all()


def test_a_language_without_frequencies_goes_by_its_stop_words():
    common, rare = rarity(tokenise("kwa mpira").hashes, "sw")
    assert common < 0.15 and rare == 1


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("born die married bury cemetery county die child husband wife die", "en"),
        ("El presidente del gobierno dijo que no hay acuerdo con los sindicatos", "es"),
    ],
)
def test_keywords_without_stop_words_are_read_as_english(text, language):
    assert reading_language(Pile("X", [Document("1", text)]), Settings()) == language
