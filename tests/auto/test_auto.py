import json
import random
from dataclasses import replace

import numpy as np
import pytest

from namesakes.cli.demo import DEMO_DOCUMENTS
from namesakes.disambig.document import Document
from namesakes.disambig.methods.auto.grouping import blocks as grouping
from namesakes.disambig.methods.auto.method import Auto
from namesakes.disambig.methods.linkage import cut
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings
from namesakes.graph.errors import InputError

NAME = "Michael Jordan"
JORDANS = [Document(**json.loads(line)) for line in DEMO_DOCUMENTS.read_text("utf-8").splitlines()]
BEARERS = {
    frozenset({"finals", "mvp", "shoes", "comeback"}),
    frozenset({"lecture", "topics", "interview", "career"}),
    frozenset({"creed", "panther", "television", "director"}),
}
LIST = Document(
    "list",
    "Michael Jordan, basketball player for the Chicago Bulls in the NBA\n"
    "Michael Jordan, professor of machine learning and statistics at Berkeley",
)
NAMELESS = Document("nameless", "A Berkeley professor of machine learning studies NBA basketball and the Bulls.")


def offline(**settings):
    return Settings(options={"embeddings": False}, **settings)


def groups(documents, labels):
    return {frozenset(d.id for d, own in zip(documents, labels, strict=True) if own == label) for label in labels}


def cluster(documents, **settings):
    return Auto().cluster(Pile(NAME, documents), offline(**settings))


def invented(entities, each):
    """Each entity has a vocabulary of its own."""
    rng = random.Random(0)
    documents = []
    for entity in range(entities):
        vocabulary = ["".join(rng.choices("bcdfgklmnprstvz", k=7)) for _ in range(20)]
        documents += [
            Document(f"{entity}-{at}", f"It is {NAME} of the " + " and the ".join(rng.sample(vocabulary, 10)))
            for at in range(each)
        ]
    return documents, groups(documents, np.repeat(np.arange(entities), each))


def test_three_well_known_bearers_are_told_apart():
    found = cluster(JORDANS)
    assert groups(JORDANS, found.labels) == BEARERS
    assert ((found.confidence > 0.5) & (found.confidence <= 1)).all()
    assert "words" in found.evidence and "meaning" not in found.evidence
    assert not found.flags


@pytest.mark.download
def test_embeddings_are_used_by_default():
    found = Auto().cluster(Pile(NAME, JORDANS), Settings())
    assert groups(JORDANS, found.labels) == BEARERS
    assert "meaning" in found.evidence


@pytest.mark.download
@pytest.mark.parametrize("member", ["finals", "creed", "lecture"])
def test_a_pile_about_one_bearer_stays_whole(member):
    bearer = next(bearer for bearer in BEARERS if member in bearer)
    documents = [replace(d, title=None) for d in JORDANS if d.id in bearer]
    assert set(Auto().cluster(Pile(NAME, documents), Settings()).labels) == {0}


def test_a_folder_without_the_embedding_model_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"tokenizer\.json"):
        Auto().cluster(Pile(NAME, JORDANS), Settings(options={"embedding_folder": str(tmp_path)}))
    (tmp_path / "onnx").mkdir()
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        (tmp_path / name).write_text("half a file")
    with pytest.raises(InputError, match="damaged"):
        Auto().cluster(Pile(NAME, JORDANS), Settings(options={"embedding_folder": str(tmp_path)}))


@pytest.mark.parametrize("block", [1000, 10])
@pytest.mark.parametrize("k", [None, 2])
def test_order_changes_nothing(monkeypatch, block, k):
    monkeypatch.setattr(grouping, "BLOCK", block)
    documents = [*JORDANS, LIST, NAMELESS, replace(JORDANS[0], id="copy")]
    shuffled = random.Random(1).sample(documents, len(documents))
    results = [
        {d.id: (found.labels[at], found.confidence[at], found.flags.get(at)) for at, d in enumerate(order)}
        for order in (documents, shuffled)
        for found in [cluster(order, k=k)]
    ]
    assert results[0] == results[1]


def test_the_dendrogram_and_threshold_give_the_labels():
    found = cluster(JORDANS)
    assert groups(JORDANS, cut(found.merges, len(JORDANS), threshold=found.threshold)) == BEARERS
    assert len(set(cluster(JORDANS, threshold=0).labels)) == 1
    assert len(set(cluster(JORDANS, threshold=1).labels)) == len(JORDANS)


@pytest.mark.parametrize("k", [1, 2, 3, 7, 12, 30])
def test_k_is_the_number_of_entities(k):
    assert len(set(cluster(JORDANS, k=k).labels)) == min(k, len(JORDANS))


def test_a_stray_document_does_not_use_up_one_of_k():
    documents, truth = invented(2, 8)
    stray = Document("stray", f"{NAME} keeps bees in an orchard.")
    assert groups(documents, cluster([*documents, stray], k=2).labels[:-1]) == truth


@pytest.mark.download
def test_flagged_documents_join_no_entities():
    extra = [LIST, NAMELESS, replace(LIST, id="list 2"), replace(NAMELESS, id="nameless 2")]
    found = Auto().cluster(Pile(NAME, JORDANS + extra), Settings())
    assert [found.flags.get(12 + at) for at in range(4)] == [["several-bearers"], ["name-absent"]] * 2
    assert groups(JORDANS, found.labels[:12]) == BEARERS


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (f"{NAME} (mycologist)\n* {NAME} (Irish politician)", ["several-bearers"]),
        (f"1. {NAME} (I)\n2. {NAME} (IV)", ["several-bearers"]),
        (f"{NAME} (1802\N{EN DASH}1870), miller\n{NAME} (born 4 May 1941)", ["several-bearers"]),
        (f"{NAME} (1993). On ceps.\n{NAME} (1995). More on ceps.", None),
        (f"{NAME} (mycologist)\n{NAME} (born 1941) grows ceps. For the other, see {NAME} (politician).", None),
    ],
)
def test_a_list_is_flagged_even_if_no_other_document_is_about_its_bearers(text, flags):
    assert cluster([*JORDANS, Document("list", text)]).flags.get(12) == flags


def test_a_pile_that_never_has_the_name_is_still_grouped():
    documents, truth = invented(3, 5)
    documents = [replace(document, text=document.text.replace(NAME, "one")) for document in documents]
    found = cluster(documents)
    assert groups(documents, found.labels) == truth
    assert len(found.flags) == len(documents)


def test_a_large_pile_is_grouped_in_blocks(monkeypatch):
    monkeypatch.setattr(grouping, "BLOCK", 60)
    documents, truth = invented(8, 30)
    found = cluster(documents)
    assert groups(documents, found.labels) == truth
    assert found.merges is None


def test_assign_joins_known_entities_and_opens_new_ones():
    documents, truth = invented(4, 6)
    order = [d for d in documents if d.id[0] < "3" and d.id[-1] < "5"]
    earlier = np.array([int(d.id[0]) for d in order])
    order += [d for d in documents if d not in order]
    found = Auto().assign(Pile(NAME, order), offline(), earlier, {})
    assert (found.labels[: len(earlier)] == earlier).all()
    assert groups(order, found.labels) == truth
    assert set(Auto().assign(Pile(NAME, order), offline(k=3), earlier, {}).labels) == {0, 1, 2}


def test_weigh_pair_agrees_with_the_clustering_and_names_its_evidence():
    pile, at = Pile(NAME, JORDANS), {d.id: at for at, d in enumerate(JORDANS)}
    together = Auto().weigh_pair(pile, offline(), at["finals"], at["mvp"])
    assert together["similarity"] == pytest.approx(cluster(JORDANS).similarity[at["finals"], at["mvp"]])
    assert any("Bulls" in one["detail"] and one["weight"] > 0 for one in together["evidence"])
    apart = Auto().weigh_pair(pile, offline(), at["creed"], at["topics"])
    assert apart["similarity"] == 0 and apart["evidence"][0]["kind"] == "contradiction"


@pytest.mark.parametrize(
    "texts", [[NAME], [NAME, NAME], ["...", "!"], ["the", NAME, "迈克尔·乔丹是篮球运动员"], ["ß ǆ ﬁ İ 🏀", f"{NAME} ½"]]
)
@pytest.mark.parametrize("window", [None, 1])
def test_documents_that_say_next_to_nothing(texts, window):
    documents = [Document(str(at), text, url="::" * at) for at, text in enumerate(texts)]
    found = Auto().cluster(Pile(NAME, documents, window=window), offline())
    assert len(found.labels) == len(texts)
    assert np.isfinite(found.confidence).all() and np.isfinite(found.similarity).all()
