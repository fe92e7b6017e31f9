import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import squareform

from namesakes.disambig.methods.linkage import affinities, cut, meetings, merge_tree

COMBINE = {"average": np.mean, "single": np.max, "complete": np.min}


def partition(labels):
    return sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))


@given(st.integers(0, 10_000), st.integers(1, 12), st.sampled_from(list(COMBINE)), st.floats(0, 1))
def test_merging_matches_the_textbook_loop(seed, size, link, threshold):
    upper = np.triu(np.random.default_rng(seed).random((size, size)), 1)
    similarity = upper + upper.T
    clusters = [[at] for at in range(size)]
    while len(clusters) > 1:
        value, a, b = max((COMBINE[link](similarity[np.ix_(a, b)]), a, b) for a in clusters for b in clusters if a < b)
        if value < threshold:
            break
        clusters = [other for other in clusters if other not in (a, b)] + [sorted(a + b)]
    merges = merge_tree(similarity, link)
    labels = cut(merges, size, threshold=threshold)
    assert partition(labels) == partition(cut(merges, size, k=len(clusters))) == sorted(clusters)
    assert affinities(similarity, labels, link)[0, 0] == pytest.approx(COMBINE[link](similarity[0, labels == 0]))


@given(st.integers(0, 10_000), st.integers(2, 30), st.sampled_from(list(COMBINE)))
def test_documents_meet_where_scipy_says(seed, size, link):
    distances = np.random.default_rng(seed).random(size * (size - 1) // 2)
    expected = 1 - squareform(cophenet(linkage(distances, link)))
    assert meetings(merge_tree(1 - squareform(distances), link)) == pytest.approx(expected, abs=1e-5)


def test_a_similarity_that_is_no_number_is_refused():
    with pytest.raises(ValueError, match="finite"):
        merge_tree(np.full((3, 3), np.nan))
