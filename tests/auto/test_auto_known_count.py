import json
import random
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge
from wordfreq import top_n_list

from namesakes.disambig.document import Document
from namesakes.disambig.methods.auto.encoders.catalogue import (
    ENGLISH,
    MULTILINGUAL,
    SUBSTITUTES_BESIDE,
    TOKENIZER,
    files_of,
)
from namesakes.disambig.methods.auto.encoders.substitutes import Substituter
from namesakes.disambig.methods.auto.evidence.comparison import Features
from namesakes.disambig.methods.auto.evidence.reading import read_pile
from namesakes.disambig.methods.auto.grouping.known_count import split_into
from namesakes.disambig.methods.auto.method import Auto
from namesakes.disambig.methods.leave_one_out import leave_one_out
from namesakes.disambig.methods.linkage import merge_tree
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings
from namesakes.graph.support.progress import log

SUBSTITUTES = "substitutes for the name"
CITIES = ["Osaka Kyoto Nagoya Sapporo Kobe Yokohama", "Hamburg Munich Cologne Dresden Stuttgart Leipzig"]
FILLER = top_n_list("en", 2000)[1000:]
TEXTS = [
    f"She was born in {city}, Ruritania, in 1970. " + " ".join(random.Random(f"{city} {copy}").sample(FILLER, 20))
    for cities in CITIES
    for city in cities.split()
    for copy in range(6)
]
COUNTRIES = Pile("Ruritania", [Document(str(at), text) for at, text in enumerate(TEXTS)])


def together(labels):
    return labels[:, None] == labels


def faintly_alike(truth, strength, seed=0):
    noise = np.triu(np.random.default_rng(seed).random((len(truth), len(truth))), 1)
    return (0.3 * (noise + noise.T) + strength * together(truth)) * ~np.eye(len(truth), dtype=bool)


def split(truth, likeness, chances, substitutes=lambda: None):
    np.fill_diagonal(chances, 1)
    features = Features(len(truth), {"stems/similarity": likeness})
    return split_into(truth.max() + 1, features, chances, merge_tree(chances), substitutes)


def test_weak_likenesses_split_a_pile_on_which_the_judge_is_undecided():
    truth = np.arange(120) % 3
    labels, substituted = split(truth, faintly_alike(truth, 0.1), np.full((120, 120), 0.5))
    assert (together(labels) == together(truth)).all() and not substituted


def test_substitutes_split_a_pile_whose_words_tell_nothing():
    truth = np.arange(120) % 2
    likeness, chances = faintly_alike(truth, 0), np.full((120, 120), 0.5)
    labels, substituted = split(truth, likeness, chances, lambda: faintly_alike(truth, 0.3, 1))
    assert (together(labels) == together(truth)).all() and substituted


def test_a_small_entity_is_not_filled_up_from_a_large_one():
    truth = (np.arange(120) % 6 == 0).astype(int)
    labels, _ = split(truth, faintly_alike(truth, 0.1), 0.35 + faintly_alike(truth, 0.02, 1))
    assert (together(labels) == together(truth)).all()


def test_decided_ratings_prevail_and_need_no_substitutes():
    truth = (np.arange(120) % 6 == 0).astype(int)
    misleading = faintly_alike(np.arange(120) // 60, 0.2)
    labels, _ = split(truth, misleading, 0.02 + 0.96 * together(truth), lambda: pytest.fail("they were asked for"))
    assert (together(labels) == together(truth)).all()


@given(st.integers(2, 8), st.integers(0, 1000))
def test_leave_one_out_is_a_regression_fitted_without_each_document(size, seed):
    points, answers = np.random.default_rng(seed).random((2, size, 3))
    predicted = leave_one_out(points @ points.T) @ answers
    for at, others in enumerate(~np.eye(size, dtype=bool)):
        fitted = Ridge(0.5, fit_intercept=False).fit(points[others], answers[others])
        assert predicted[at] == pytest.approx(fitted.predict(points[[at]])[0])


@given(st.lists(st.sampled_from(["Ann Lee", "Lee", "sang", "well,", "and so on " * 8]), min_size=1, max_size=30))
def test_the_text_between_mentions_is_the_documents_own_without_the_name(parts):
    text = " ".join(parts)
    (reading,) = read_pile(Pile("Ann Lee", [Document("1", text)]), "en")
    gapped = "_".join(reading.between_mentions)
    assert gapped in text.replace("Ann Lee", "_").replace("Lee", "_")
    assert ("_" in gapped) == ("Lee" in text)


@pytest.mark.download
@pytest.mark.parametrize(
    ("beside", "text"), [(ENGLISH, "The capital of {} is {}."), (MULTILINGUAL, "La capital de {} es {}.")]
)
def test_the_likeliest_substitute_is_the_one_that_fits(beside, text):
    substituter = Substituter(SUBSTITUTES_BESIDE[beside])
    masked, unmasked = substituter([text.format("[MASK]", "Beijing"), text.format("China", "Beijing")], 72)
    vocabulary = json.loads((files_of(substituter.model, None) / TOKENIZER).read_bytes())["model"]["vocab"]
    assert masked.terms[masked.weights.argmax()] == vocabulary.get("China", vocabulary.get("china"))
    assert not len(unmasked.terms)


@pytest.mark.download
def test_countries_are_told_apart_by_their_cities():
    found = Auto().cluster(COUNTRIES, Settings(k=2))
    assert SUBSTITUTES in found.evidence
    assert (together(found.labels) == together(np.arange(72) // 36)).all()


@pytest.mark.download
def test_a_folder_without_the_masked_model_still_serves(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(log, "propagate", True)
    shutil.copytree(files_of(ENGLISH, None), tmp_path, dirs_exist_ok=True)
    found = Auto().cluster(COUNTRIES, Settings(k=2, options={"embedding_folder": str(tmp_path)}))
    assert "meaning" in found.evidence and SUBSTITUTES not in found.evidence
    assert str(tmp_path / "substitutes") in caplog.text
