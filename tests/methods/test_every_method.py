import json
import random

import numpy as np
import pytest

from namesakes.disambig.document import Document
from namesakes.disambig.methods import get_method
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings

VOCABULARIES = [
    "Chicago basketball playoffs Pippen dunk arena coach Wizards referee trophy",
    "Berkeley statistics Bayesian inference Blei lecture theorem algorithm neural Stanford",
    "Hollywood actor cinema Creed sequel Coogler premiere Oscars screenplay Marvel",
]
READING = [("bow", {}), ("social", {}), ("second-order", {}), ("lda", {}), ("lda", {"one_sense": True})]
ALL = [*READING, ("one-in-one", {}), ("all-in-one", {}), ("concept", {})]


def pile(texts, network=None):
    return Pile("Michael Jordan", [Document(str(at), text) for at, text in enumerate(texts)], network)


def about(entities):
    generator = random.Random(0)
    return pile("Michael Jordan: " + ", ".join(generator.sample(VOCABULARIES[e].split(), 8)) for e in entities)


def partition(labels):
    return {frozenset(np.flatnonzero(np.equal(labels, label)).tolist()) for label in labels}


@pytest.mark.parametrize(("method", "options"), READING)
@pytest.mark.parametrize("k", [None, 3])
def test_plainly_different_entities_are_told_apart(method, options, k):
    entities = [0, 1, 2] * 8
    assert partition(get_method(method).cluster(about(entities), Settings(k, options=options)).labels) == partition(
        entities
    )


@pytest.mark.parametrize(("method", "options"), READING)
@pytest.mark.parametrize(("k", "later"), [(None, [1, 0, 2, 2, 2]), (2, [1, 0, 0])])
def test_new_documents_join_or_open_entities(method, options, k, later):
    entities, settings = [0, 1] * 8, Settings(k, options=options)
    first = get_method(method).cluster(about(entities), settings)
    state = json.loads(json.dumps(first.state))
    labels = get_method(method).assign(about(entities + later), settings, first.labels, state).labels
    assert labels[:16].tolist() == first.labels.tolist()
    assert partition(labels) == partition(entities + later)


@pytest.mark.parametrize(("method", "options"), ALL)
@pytest.mark.parametrize(
    "texts", [["alone"], [""], ["", "", ""], ["the", "?", "Michael Jordan"], ["NBA dunk"] * 2 + [""]]
)
@pytest.mark.parametrize("k", [None, 1, 50])
def test_degenerate_piles(method, options, texts, k, request):
    chosen, settings = get_method(method), Settings(k, options=options)
    network = request.getfixturevalue("network") if chosen.needs_network else None
    first = chosen.cluster(pile(texts, network), settings)
    later = chosen.assign(pile([*texts, "", "NBA"], network), settings, first.labels, first.state)
    for grouping, size in ((first, len(texts)), (later, len(texts) + 2)):
        assert len(grouping.labels) == size
        assert np.bincount(grouping.labels).all()
        assert grouping.confidence is None or ((grouping.confidence >= 0) & (grouping.confidence <= 1)).all()


def test_the_trivial_baselines():
    documents, earlier = about([0] * 4), np.array([0, 1, 1])
    assert get_method("one-in-one").assign(documents, Settings(), earlier, {}).labels.tolist() == [0, 1, 1, 2]
    assert get_method("all-in-one").assign(documents, Settings(), earlier, {}).labels.tolist() == [0, 1, 1, 1]


@pytest.mark.parametrize("method", ["social", "second-order"])
def test_a_third_document_bridges_two_that_share_nothing(method):
    texts = ["Pippen, Rodman", "Jackson, Kerr", "Pippen, Rodman, Jackson, Kerr", "Blei, Teh", "Blei, Teh"]
    similarity = get_method(method).similarity(pile(texts), Settings())
    assert similarity[0, 1] > similarity[0, 3] + 0.05
    assert similarity == pytest.approx(similarity.T, abs=1e-6)
    assert get_method("bow").similarity(pile(texts), Settings())[0, 1] == 0


def test_concept_is_the_cosine_of_the_weights(network, demo_documents):
    documents = Pile("Michael Jordan", demo_documents, network)
    vectors = np.zeros((len(documents), len(network.cache)))
    for row, found in zip(vectors, documents.concepts, strict=True):
        row[found.rows] = found.weights
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    weighty = np.ix_(*[vectors.any(axis=1)] * 2)
    found = get_method("concept").similarity(documents, Settings())
    assert found[weighty] == pytest.approx((vectors @ vectors.T)[weighty], abs=0.02)


def test_bow_explains_a_pair():
    documents = pile(["with Scottie Pippen at dunk practice", "a dunk by Scottie Pippen", "theorem"])
    weighed = get_method("bow").weigh_pair(documents, Settings(), 0, 1)
    assert weighed["similarity"] == pytest.approx(get_method("bow").similarity(documents, Settings())[0, 1])
    assert set(weighed["evidence"][0]["detail"].split(", ")) == {"Scottie", "Pippen", "dunk"}
