import json

import numpy as np
import pytest

from namesakes.disambig.document import Document
from namesakes.disambig.evaluation.corpora import LabelledName
from namesakes.disambig.evaluation.trials import evaluate, left_out_choices
from namesakes.disambig.methods.base import SimilarityMethod

TEXTS = {
    "cat": ["Jaguar hunts prey jungle", "Jaguar jungle prey spotted", "spotted Jaguar hunts jungle"],
    "car": ["Jaguar engine saloon Coventry", "Coventry factory Jaguar engine", "saloon factory Jaguar engine"],
}


@pytest.fixture
def corpus(tmp_path):
    rows = [
        {"id": f"{entity}{at}", "name": name, "text": text.replace("Jaguar", name), "entity": entity}
        for name in ("Jaguar", "Puma")
        for entity, texts in TEXTS.items()
        for at, text in enumerate([*texts, ""] if name == "Puma" and entity == "car" else texts)
    ]
    (tmp_path / "corpus.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path / "corpus.jsonl"


class Stated(SimilarityMethod):
    name = "stated"

    def similarity(self, pile, settings):
        return np.full((2, 2), float(pile.documents[0].text))


def pair(similarity, same):
    documents = [Document("a", str(similarity)), Document("b", "x")]
    return LabelledName(str(similarity), documents, {"a": frozenset("1"), "b": frozenset("1" if same else "2")})


def test_a_name_has_no_say_in_its_own_threshold():
    assert left_out_choices(np.array([[0, 1.0], [0.6, 0.5], [0.6, 0.5]])).tolist() == [0, 1, 1]
    (found,) = evaluate([pair(0.8, True), pair(0.3, False), pair(0.35, True)], Stated(), leave_one_out=True)
    assert max(scores.b3_f for scores in found.curve.values()) == 1
    assert found.names[2].scores.b3_f == pytest.approx(2 / 3)


def test_a_document_that_names_two_bearers_is_scored_in_both():
    texts = {
        "a": "Ann B. Lee sings",
        "b": "Ann C. Lee digs",
        "both": "Ann B. Lee met Ann C. Lee",
        "blank": "",
        "c": "No name",
    }
    gold = {"a": "1", "b": "2", "both": "12", "blank": "3", "c": "4"}
    labelled = LabelledName(
        "Ann Lee", [Document(*item) for item in texts.items()], {d: frozenset(e) for d, e in gold.items()}
    )

    class ByInitial(SimilarityMethod):
        name = "by-initial"

        def similarity(self, pile, settings):
            return np.array([[float(a == b) for a in pile.identities] for b in pile.identities])

    (found,) = evaluate([labelled], ByInitial())
    assert (found.mean.b3_f, found.names[0].clusters) == (1, 4)


def test_one_method(namesakes, corpus):
    found = namesakes("evaluate", corpus, "--method", "bow", "--format", "json").json
    jaguar, puma = found["names"]
    assert (jaguar["name"], jaguar["b3_f"], puma["clusters"]) == ("Jaguar", 1, 3)
    assert found["mean"]["b3_f"] == pytest.approx((1 + puma["b3_f"]) / 2)
    assert found["interval"]["b3_f"] == pytest.approx([puma["b3_f"], 1])


def test_several_methods_are_compared_with_the_first(namesakes, corpus):
    arguments = ("evaluate", corpus, "--method", "all-in-one,bow", "--method", "lda", "--option", "sweeps=20")
    _, bow, _ = namesakes(*arguments, "--format", "json").json
    assert bow["lead"]["over"] == "all-in-one"
    assert bow["lead"]["interval"]["b3_f"][0] > 0.2
    assert len(namesakes(*arguments).out.splitlines()) == 4
    assert len(namesakes(*arguments, "--format", "csv").out.splitlines()) == 10


@pytest.mark.parametrize(("format", "output"), [("weps", "system"), ("json", "system.json")])
def test_the_output_of_cluster_scores_as_the_method_does(namesakes, corpus, tmp_path, format, output):
    assert not namesakes("cluster", corpus, "--method", "bow", "--format", format, "-o", tmp_path / output).code
    method, system = namesakes(
        "evaluate", corpus, "--method", "bow", "--system", tmp_path / output, "--format", "json"
    ).json
    assert system["mean"] == method["mean"]


def test_a_system_must_cover_every_name(namesakes, corpus, tmp_path):
    (tmp_path / "JAGUAR.xml").write_text('<clustering><entity><doc rank="1"/></entity></clustering>')
    assert "no clustering for 1 of the 2 names: Puma" in namesakes("evaluate", corpus, "--system", tmp_path).err
    assert "share no document" in namesakes("evaluate", corpus, "--system", tmp_path, "--name", "jaguar").err


def test_ws_is_plotted_against_both_thresholds(namesakes, corpus, database, tmp_path):
    finished = namesakes("evaluate", corpus, "--method", "ws,concept", "--leave-one-out", "--plot", tmp_path / "p.svg")
    assert not finished.code, finished.err
    drawn = (tmp_path / "p.svg").read_text("utf-8")
    assert all(f">{text}<" in drawn for text in ("merging threshold", "pruning threshold", "concept"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--method ws", "needs a wiki"),
        ("--method bow --option sweeps=3", "no option 'sweeps'"),
        ("--method bow --leave-one-out --k 2", "neither k nor"),
        ("--method bow --leave-one-out --name puma", "at least two names"),
        ("--method bow --measure f1", "Unknown measure"),
        ("--method bow --name lynx", "no name 'lynx'"),
        ("--method bow --plot p.docx", ".svg"),
        ("--system anywhere --k 2", "no settings"),
    ],
)
def test_bad_choices_name_the_cause(namesakes, corpus, arguments, message):
    finished = namesakes("evaluate", corpus, *arguments.split())
    assert finished.code == 1
    assert message in finished.err
