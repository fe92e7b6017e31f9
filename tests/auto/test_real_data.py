"""The default method on data that it is not trained on."""

from collections import defaultdict

import pytest

from namesakes.disambig import cluster, evaluate, read_corpus

pytestmark = pytest.mark.download


def groups(run):
    return sorted(sorted(entity.documents) for entity in run.entities)


def test_accuracy_on_weps_2_stays_above_a_floor(shared):
    [evaluation] = evaluate(read_corpus(shared / "weps" / "weps2-dev.tar.xz"))
    assert evaluation.mean.b3_f >= 0.85


@pytest.mark.parametrize(
    ("path", "name", "bearers"),
    [
        ("control/docs.jsonl", "Ellen Marsh", ("cello", "heart", "goal")),
        ("cookie-banner/pages", "Ellen Marsh", ("cello", "heart", "goal")),
        ("mail-headers/mail", "Ellen Marsh", ("cello", "heart", "goal")),
        ("mixed-language/docs.jsonl", "Ellen Marsh", ("cello", "heart", "goal")),
        ("junior-senior/docs.jsonl", "Owen Marsh", ("sr", "jr")),
        ("contradictions/born.jsonl", "John Smith", ("a", "b", "e")),
    ],
)
def test_hard_cases(shared, path, name, bearers):
    [run] = cluster(shared / "hard-cases" / path, name=name)
    ids = sorted(observation.id for observation in run.observations)
    assert groups(run) == sorted([one for one in ids if one.startswith(bearer)] for bearer in bearers)


def test_a_text_about_father_and_son_belongs_to_both(shared):
    [run] = cluster(shared / "hard-cases" / "contradictions" / "bush.jsonl", name="George Bush")
    assert groups(run) == [["both", "jr", "jr2"], ["both", "sr", "sr2"]]


def test_only_the_texts_with_the_given_name_are_grouped(shared):
    [run] = cluster(shared / "hard-cases" / "given-names" / "docs.jsonl", name="Alan Carver")
    assert groups(run) == [["press1", "press2", "press3"]]


@pytest.mark.parametrize("name", ["Brian Cox", "Michael Jordan", "Mercury", "Jane Goodall"])
def test_short_texts(shared, name):
    [labelled] = read_corpus(shared / "hard-cases" / "short-texts" / "docs.jsonl", names=[name])
    expected = defaultdict(list)
    for document, bearer in sorted(labelled.gold.items()):
        expected[bearer].append(document)
    assert groups(cluster(labelled.documents)[0]) == sorted(expected.values())
