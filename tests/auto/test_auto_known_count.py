import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from namesakes.disambig.methods.auto.evidence.features import Features
from namesakes.disambig.methods.auto.grouping.known_count import split_into
from namesakes.disambig.methods.leave_one_out import leave_one_out
from namesakes.disambig.methods.linkage import merge_tree


def together(labels):
    return labels[:, None] == labels


def faintly_alike(truth, strength, seed=0):
    noise = np.triu(np.random.default_rng(seed).random((len(truth), len(truth))), 1)
    return (0.3 * (noise + noise.T) + strength * together(truth)) * ~np.eye(len(truth), dtype=bool)


def split(truth, likeness, chances):
    np.fill_diagonal(chances, 1)
    features = Features(len(truth), {"stems/similarity": likeness})
    return split_into(truth.max() + 1, features, chances, merge_tree(chances))


def test_weak_likenesses_split_a_pile_on_which_the_judge_is_undecided():
    truth = np.arange(120) % 3
    labels = split(truth, faintly_alike(truth, 0.1), np.full((120, 120), 0.5))
    assert (together(labels) == together(truth)).all()


def test_a_small_entity_is_not_filled_up_from_a_large_one():
    truth = (np.arange(120) % 6 == 0).astype(int)
    labels = split(truth, faintly_alike(truth, 0.1), 0.35 + faintly_alike(truth, 0.02, 1))
    assert (together(labels) == together(truth)).all()


def test_decided_ratings_prevail():
    truth = (np.arange(120) % 6 == 0).astype(int)
    misleading = faintly_alike(np.arange(120) // 60, 0.2)
    labels = split(truth, misleading, 0.02 + 0.96 * together(truth))
    assert (together(labels) == together(truth)).all()


@given(st.integers(2, 8), st.integers(0, 1000))
def test_leave_one_out_is_a_regression_fitted_without_each_document(size, seed):
    points, answers = np.random.default_rng(seed).random((2, size, 3))
    predicted = leave_one_out(points @ points.T) @ answers
    for at, others in enumerate(~np.eye(size, dtype=bool)):
        fitted = Ridge(0.5, fit_intercept=False).fit(points[others], answers[others])
        assert predicted[at] == pytest.approx(fitted.predict(points[[at]])[0])
