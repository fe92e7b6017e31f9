from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from wikis import write_dump

from namesakes.disambig import Document, Pile, Settings, annotate, cluster
from namesakes.disambig.concepts import alignment
from namesakes.disambig.concepts.alignment import directed_relatedness, similarity
from namesakes.disambig.methods.ws import WikipediaSemantics
from namesakes.graph import Network
from namesakes.graph.errors import InputError
from namesakes.loader import load


class Vector(NamedTuple):
    rows: np.ndarray
    weights: np.ndarray


def relating_by(table):
    return lambda columns: lambda rows: table[np.ix_(rows, columns)].astype(np.float32)


def test_the_papers_worked_example():
    # Table 3: research, statistics, computer science and cognitive science against researcher, ML and AI.
    table = np.eye(7)
    table[3:, :3] = [[0.54, 0.38, 0.40], [0.32, 0.58, 0.46], [0.44, 0.50, 0.60], [0.44, 0.66, 0.65]]
    table = np.maximum(table, table.T)
    mj1 = Vector(np.arange(3), np.array([0.42, 0.54, 0.51]))
    mj2 = Vector(np.arange(3, 7), np.array([0.47, 0.52, 0.52, 0.51]))
    directed = directed_relatedness([mj1, mj2], relating_by(table))
    assert (directed[0, 1], directed[1, 0]) == pytest.approx((0.62, 0.60), abs=0.005)
    assert similarity([mj1, mj2], relating_by(table))[0, 1] == pytest.approx(0.61, abs=0.005)


@given(st.integers(0, 10_000), st.lists(st.integers(0, 90), min_size=1, max_size=5), st.integers(1, 30))
def test_all_pairs_at_once_match_the_formula_pair_by_pair(seed, sizes, band_cells):
    random = np.random.default_rng(seed)
    table = np.triu(random.random((200, 200)) * (random.random((200, 200)) < 0.1), 1)
    table = table + table.T + np.eye(200)
    documents = [Vector(random.permutation(200)[:size], np.sort(random.uniform(0.1, 1, size))[::-1]) for size in sizes]

    def by_formula(source, target):
        if not len(source.rows) or not len(target.rows):
            return 0
        related = table[np.ix_(source.rows, target.rows)]
        return np.average(related.max(axis=1), weights=source.weights * target.weights[related.argmax(axis=1)])

    expected = np.array([[by_formula(source, target) for target in documents] for source in documents])
    with patch.multiple(alignment, _BAND_CELLS=band_cells, _STRIP=2):
        assert directed_relatedness(documents, relating_by(table)) == pytest.approx(expected, abs=1e-5)
        assert similarity(documents, relating_by(table)) == pytest.approx((expected + expected.T) / 2, abs=1e-5)


def concepts_in(text, network, **options):
    return {concept.title: concept for concept in annotate([text], network, **options)[0][1]}


def test_weights_are_mean_relatedness_and_places_are_exact(network):
    text = "🏀 THE CHICAGO\nBULLS won the nba finals with Scottie Pippen; the Chicago Bulls again in 1998."
    found = concepts_in(text, network)
    assert set(found) == {"Chicago Bulls", "NBA Finals", "Scottie Pippen"}
    assert [text[start:end] for start, end in found["Chicago Bulls"].spans] == ["CHICAGO\nBULLS", "Chicago Bulls"]
    expected = sum(network.relatedness("Chicago Bulls", other) for other in ("NBA Finals", "Scottie Pippen")) / 3
    assert found["Chicago Bulls"].weight == pytest.approx(expected, abs=1e-4)


def test_context_decides_a_sense_and_commonness_decides_without_it(existing, tmp_path):
    pages = dict.fromkeys(("Mercury (planet)", "Mercury (element)", "Orbit", "Toxic metal"), "Text.")
    pages |= {f"Sky {n}": "[[Mercury (planet)|Mercury]] has an [[orbit]]." for n in range(5)}
    pages |= {f"Lab {n}": "[[Mercury (element)|Mercury]] is a [[toxic metal]]." for n in range(2)}
    load(write_dump(tmp_path / "wiki.xml", pages), existing)
    network = Network.open(existing)
    texts = ["Mercury, a toxic metal", "Mercury alone"]
    vectors = Pile("", [Document(text, text) for text in texts], network).concepts
    mapped = [set(network.cache.titles(vector.rows)) for vector in vectors]
    assert mapped == [{"Mercury (element)", "Toxic metal"}, {"Mercury (planet)"}]


def test_the_name_itself_is_no_evidence(network):
    text = "Michael B. Jordan, or Michael Jordan, wears Air Jordan shoes."
    assert "Michael Jordan" in concepts_in(text, network)
    assert set(concepts_in(text, network, name="Michael Jordan")) == {"Air Jordan"}


def test_documents_with_no_concept_or_one(network):
    texts = ["Nothing known.", "Nothing known.", "The NBA.", "The Chicago Bulls."]
    pile = Pile("X", [Document(str(at), text) for at, text in enumerate(texts)], network)
    matrix = WikipediaSemantics().similarity(pile, Settings())
    assert not matrix[:2].any()
    assert matrix[2, 3] == pytest.approx(network.relatedness("NBA", "Chicago Bulls"), abs=1e-5)


@pytest.mark.parametrize("method", ["ws", "ws-same-weight"])
def test_the_three_michael_jordans(method, database, demo_documents):
    [run] = cluster(demo_documents, method=method, save=False)
    assert sorted(sorted(entity.documents) for entity in run.entities) == [
        ["career", "interview", "lecture", "topics"],
        ["comeback", "finals", "mvp", "shoes"],
        ["creed", "director", "panther", "television"],
    ]


def test_scripts_without_spaces_are_recognised_or_refused(existing, tmp_path):
    pages = {"東京": "[[日本]]の首都。", "日本": "首都は[[東京]]。"}
    load(write_dump(tmp_path / "ja.xml", pages, "jawiki", "ja"), existing)
    assert concepts_in("私は東京に住む", Network.open(existing))["東京"].spans == [(2, 4)]
    load(write_dump(tmp_path / "th.xml", {"กรุงเทพ": "เมือง"}, "thwiki", "th"), existing, replace=True)
    with pytest.raises(InputError, match="without spaces"):
        annotate(["ฉันอยู่กรุงเทพ"])


def test_a_concept_counts_once_for_each_mention(network):
    [vector] = Pile("X", [Document("a", "NBA, Chicago Bulls, Nike, Nike, Nike, Nike")], network).concepts
    counted = vector.by_mentions()
    before, after = (dict(zip(network.cache.titles(v.rows), v.weights, strict=True)) for v in (vector, counted))
    assert after["Nike"] / after["Chicago Bulls"] == pytest.approx(4 * before["Nike"] / before["Chicago Bulls"])
    assert counted.weights[0] == pytest.approx(vector.weights[0])
    assert np.array_equal(counted.rows[counted.occurring], vector.rows[vector.occurring])
