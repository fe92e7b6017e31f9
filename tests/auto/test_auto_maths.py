import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesakes.disambig.document import Document
from namesakes.disambig.language.detection import language_of
from namesakes.disambig.language.rarity import rarity
from namesakes.disambig.methods.auto.evidence.texts.reading import read_texts
from namesakes.disambig.methods.auto.judge.consistency import without_glue
from namesakes.disambig.methods.auto.judge.stopping import best_stop, best_threshold
from namesakes.disambig.methods.linkage import cut, merge_tree
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings
from namesakes.graph.text.folding import words
from namesakes.graph.text.tokens import tokenise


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


@given(st.integers(2, 25), st.integers(0, 1000))
def test_the_stop_only_parts_groups_and_leaves_a_valid_dendrogram(size, seed):
    chances = random_chances(size, seed) ** 2
    merges = merge_tree(chances)
    lowered, threshold = best_stop(chances, merges)
    assert threshold == best_threshold(chances, merges)
    assert sorted(lowered[:, :2].ravel()) == list(range(2 * size - 2))
    assert (lowered[:, :2].max(axis=1) < size + np.arange(size - 1)).all() and (np.diff(lowered[:, 2]) <= 0).all()
    coarse, fine = (cut(tree, size, threshold=threshold) for tree in (merges, lowered))
    assert len(set(zip(coarse, fine, strict=True))) == len(set(fine))


def test_two_tight_groups_stay_apart_at_the_height_that_a_loose_one_needs():
    bearers = np.repeat([0, 1, 2], [30, 5, 5])
    chances = np.array([[0.3, 0, 0], [0, 0.98, 0.35], [0, 0.35, 0.98]])[np.ix_(bearers, bearers)]
    np.fill_diagonal(chances, 1)
    merges = merge_tree(chances)
    lowered, threshold = best_stop(chances, merges)
    assert len(set(cut(merges, 40, threshold=threshold))) == 2
    labels = cut(lowered, 40, threshold=threshold)
    assert ((labels[:, None] == labels) == (bearers[:, None] == bearers)).all()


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
    assert language_of(Pile("X", [Document("1", text)]), Settings()) == language


def test_the_surroundings_keep_the_text_around_every_mention_and_drop_the_name():
    text = "Ann Lee sings -------- well." + " la" * 300 + " Critics praise Ann Lee, a soprano."
    (reading,) = read_texts(Pile("Ann Lee", [Document("1", text, title="Opera news")]), ["en"], ["surroundings"])
    surroundings = reading.passages["surroundings"]
    assert surroundings.startswith("Opera news. sings - well. la la")
    assert surroundings.endswith("la Critics praise X a soprano")
    assert "la. la" in surroundings and len(words(surroundings.replace("X", ""))) == 120
