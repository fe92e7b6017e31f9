import csv
import tarfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesakes.disambig.evaluation.corpora import read_corpus
from namesakes.disambig.evaluation.scores import Scorer, score
from namesakes.disambig.evaluation.systems import score_system
from namesakes.disambig.evaluation.trials import evaluate
from namesakes.graph.errors import InputError
from namesakes.graph.text.folding import fold

memberships = st.dictionaries(st.sampled_from("abcdefghij"), st.sets(st.integers(0, 4), min_size=1), min_size=1)


def bcubed(ours, theirs):
    return np.mean(
        [
            np.mean(
                [min(shared, len(theirs[a] & theirs[b])) / shared for b in ours if (shared := len(ours[a] & ours[b]))]
            )
            for a in ours
        ]
    )


def purity(ours, theirs):
    clusters, classes = (
        [{d for d in side if c in side[d]} for c in set().union(*side.values())] for side in (ours, theirs)
    )
    return sum(max(len(cluster & other) for other in classes) for cluster in clusters) / sum(map(len, clusters))


@given(memberships, memberships)
def test_measures_agree_with_their_definitions(gold, system):
    judged = {document: system.get(document, {"left out"}) for document in gold}
    found = score(gold, system)
    assert (found.b3_precision, found.b3_recall) == pytest.approx((bcubed(judged, gold), bcubed(gold, judged)))
    assert (found.purity, found.inverse_purity) == pytest.approx((purity(judged, gold), purity(gold, judged)))


@given(memberships, st.lists(st.integers(0, 3), min_size=8, max_size=8))
def test_labels_score_like_memberships(gold, labels):
    found = Scorer(gold, "abcdefgh")(np.array(labels))
    assert found == pytest.approx(score(gold, {id: [label] for id, label in zip("abcdefgh", labels, strict=True)}))
    assert found.accuracy == pytest.approx(found.purity)


def test_a_worked_example():
    found = score({"a": [1], "b": [1], "c": [1], "d": [2]}, dict.fromkeys("abcd", (0,)))
    assert (found.b3_precision, found.b3_recall, found.accuracy) == (0.625, 1, 0.75)
    assert (found.b3_f, found.b3_f02) == pytest.approx((10 / 13, 1 / 1.12))


def test_an_empty_gold_is_refused():
    with pytest.raises(InputError, match="nothing to score"):
        score({"a": []}, {"a": [1]})


def test_every_row_of_the_official_scorer(shared, tmp_path):
    with tarfile.open(shared / "weps" / "weps2-dev.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    corpus = read_corpus(tmp_path)
    reference = tmp_path / "weps2-dev" / "scorer-reference"
    found = evaluate(corpus, ["all-in-one", "one-in-one"]) + [score_system(corpus, f) for f in reference.glob("*/")]
    ours = {(one.method, fold(name.name)): name.scores for one in found for name in one.names}
    ours |= {(one.method, "average"): one.mean for one in found}
    _, *rows = csv.reader((reference / "scores.tsv").read_text().splitlines(), delimiter="\t")
    assert len(rows) == 75
    for system, name, *printed in rows:
        s = ours[system, fold(name)]
        values = [s.b3_precision, s.b3_recall, s.b3_f, s.b3_f02, s.purity, s.inverse_purity, s.purity_f]
        assert values == pytest.approx(list(map(float, printed)), abs=0.00500001), (system, name)
