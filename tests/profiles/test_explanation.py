import csv
import io
import json

import numpy as np
import pytest

from namesakes.disambig.clustering import cluster
from namesakes.disambig.document import Document
from namesakes.disambig.methods import METHODS
from namesakes.disambig.methods.base import Grouping
from namesakes.disambig.methods.trivial import AllInOne
from namesakes.disambig.review import ratings
from namesakes.disambig.review.corrections import same
from namesakes.disambig.review.explanation import explain
from namesakes.graph.errors import InputError, NotFoundError
from namesakes.graph.runs.store import RunStore
from namesakes.graph.server.database import Database


@pytest.fixture
def run(demo_documents, database):
    return cluster(demo_documents, method="ws", k=3)[0]


def test_the_alignment_adds_up_to_the_similarity_of_ws(run):
    for other in ("interview", "finals"):
        found = explain(run.id, "lecture", other)
        assert found["together"] == (other == "interview") == (found["merged_at"] >= found["threshold"] - 1e-6)
        assert found["alignment"]["SIM"] == pytest.approx(found["similarity"], abs=2e-3)
        for direction in found["alignment"]["directions"]:
            weights = [pair["weight"] * pair["aligned_weight"] for pair in direction["pairs"]]
            related = sum(weight * pair["sr"] for weight, pair in zip(weights, direction["pairs"], strict=True))
            assert direction["SR"] == pytest.approx(related / sum(weights), abs=2e-3)


def test_names_the_facts_that_agree_and_conflict(run):
    [conflict] = explain(run, "topics", "creed")["facts"]["conflicting"]
    assert (conflict["kind"], conflict["a"]["value"], conflict["b"]["value"]) == ("middle_name", "I.", "B.")
    found = explain(run, "lecture", "interview")
    assert [fact["kind"] for fact in found["facts"]["agreeing"]] == ["occupation"]
    assert "Berkeley" in found["shared_words"]


def test_names_the_corrections_that_bind_a_pair(run):
    corrected = same(same(run, ["creed", "mvp"]).run, ["mvp", "topics"]).run
    found = explain(corrected, "creed", "topics")
    assert [correction["number"] for correction in found["corrections"]] == [1, 2]
    assert found["reason"].startswith("Together, because of your corrections")
    bystanders = explain(corrected, "panther", "lecture")
    assert not bystanders["corrections"] and "corrections to other documents" in bystanders["reason"]


def test_a_merge_that_the_method_refused_is_not_said_to_lie_under_the_threshold():
    class Refusing(AllInOne):
        name, rates_are_probabilities = "refusing", True

        def cluster(self, pile, settings):
            similarity = np.array([[1, 0.9, 0.5], [0.9, 1, 0.4], [0.5, 0.4, 1]])
            return Grouping(np.array([0, 0, 1]), None, similarity, np.array([[0, 1, 0.9], [2, 3, 0.319]]), 0.32)

    [run] = cluster(["Al Roe sings", "Al Roe sang", "Al Roe rows"], "Al Roe", Refusing())
    found = explain(run, "0", "2")
    assert found["merged_at"] == 0.45 and "0.450, which reaches the threshold of 0.320, but" in found["reason"]


def test_a_run_made_with_k_says_so(run):
    assert "the 3 entities asked for" in explain(run, "lecture", "finals")["reason"]


def test_without_a_wiki_concepts_align_with_themselves(run, tmp_path):
    found = explain(run, "lecture", "interview", database=Database(tmp_path / "no wiki"))
    pairs = found["alignment"]["directions"][0]["pairs"]
    assert found["similarity"] is None and pairs[0]["sr"] == 1
    assert all(pair["sr"] == (pair["concept"] == pair["aligned"]) for pair in pairs)


@pytest.mark.parametrize("method", METHODS)
def test_explains_every_method(method, demo_documents, database):
    options = {"embeddings": False} if method == "auto" else {}
    documents = [*demo_documents, Document("blank", "", "Michael Jordan")]
    [run] = cluster(documents, method=method, save=False, options=options)
    found = json.loads(json.dumps(explain(run, "finals", "mvp"), allow_nan=False))
    assert found["reason"].startswith("Together" if found["together"] else "Apart")
    assert "blank is set aside, because it is empty" in explain(run, "finals", "blank")["reason"]


def test_a_large_run_is_sampled_around_the_pair(run, monkeypatch):
    monkeypatch.setattr(ratings, "MOST_RATED", 5)
    ids = ratings.Rater(run, None).sample(run.entities, ["director", "finals"]).keys
    assert len(ids) == 5 and {"director", "finals"} < set(ids)


def test_refuses_an_unknown_or_repeated_document(run):
    with pytest.raises(NotFoundError):
        explain(run, "finals", "nobody")
    with pytest.raises(InputError):
        explain(run, "finals", "finals")


def test_commands_show_and_correct_a_run(run, namesakes, database):
    shown = namesakes("explain", run.id, "lecture", "interview").out
    assert "Together" in shown and "SR(lecture → interview)" in shown and "SIM = " in shown
    rows = list(csv.DictReader(io.StringIO(namesakes("explain", run.id, "topics", "creed", "--format", "csv").out)))
    assert {"verdict", "conflicting", "alignment"} <= {row["section"] for row in rows}
    assert "Michael B. Jordan carries Creed" in namesakes("profile", run.id).out
    assert namesakes("correct", run.id, "rename", "e1", "Number \x1b[31m23").code == 0
    assert "\x1b" not in namesakes("profile", run.id, "e1").out
    assert namesakes("correct", run.id, "different", "finals", "mvp").code == 0
    assert "replaces" in namesakes("correct", run.id, "SAME", "finals", "mvp").err
    assert namesakes("correct", run.id, "cut", "0", "--no-save", "--format", "json").json[0]["threshold"] == 0
    assert [c["kind"] for c in namesakes("correct", run.id, "--format", "json").json] == ["rename", "different", "same"]
    assert len(RunStore(database).get(run.id).entities) == 3


@pytest.mark.parametrize("arguments", [["glue", "a"], ["cut", "high"], ["move", "mvp"], ["rename", "e1", "a", "b"]])
def test_a_mistyped_correction_shows_the_right_form(run, namesakes, arguments):
    finished = namesakes("correct", run.id, *arguments)
    assert finished.code != 0 and ("Expected: correct RUN" in finished.err or "Choose from" in finished.err)
