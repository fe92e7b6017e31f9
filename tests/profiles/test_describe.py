import random

import pytest

from namesakes.disambig.clustering import cluster
from namesakes.disambig.document import Document
from namesakes.disambig.indexing import index
from namesakes.disambig.methods import get_method
from namesakes.disambig.pile import Pile
from namesakes.disambig.profiles.describe import Found, describe_entities
from namesakes.disambig.profiles.labels import Draft, distinct_labels
from namesakes.disambig.results.building import make_run
from namesakes.disambig.settings import Settings
from namesakes.graph.runs.model import Entity, Observation, Run, Tie

KEYS = {"facts", "concepts", "categories", "words", "typical", "summary", "automatic_label", "candidates", "field"}


def run_of(texts, name="John Doe", method="one-in-one", network=None):
    documents = [Document(f"d{at}", text) for at, text in enumerate(texts)]
    return make_run(name, documents, get_method(method), Settings(), network)


def entity_of(run, id):
    return next(entity for entity in run.entities if id in entity.documents)


def test_a_profile_has_the_facts_their_passages_and_the_typical_document():
    texts = [
        "John Doe, a professor of law at Yale, writes on maritime contracts.",
        "John Doe is a professor of law at Yale. Maritime contracts and salvage are his subjects.",
        "John Doe likes salvage.",
    ]
    [entity] = run_of(texts, method="all-in-one").entities
    assert entity.label == "John Doe, professor of law at Yale"
    assert entity.profile["typical"] == "d1"
    assert entity.profile["facts"][0] == {
        "kind": "occupation",
        "value": "professor of law",
        "passage": texts[0],
        "document": "d0",
        "documents": ["d0", "d1"],
        "count": 2,
    }


@pytest.mark.parametrize(
    ("name", "texts", "expected"),
    [
        ("Aznar", ["Aznar habló de los impuestos en el Congreso de la ciudad.", "Aznar marcó un gol."], "impuestos"),
        ("Иванов", ["Иванов е на концерта и свири на цигулка за тях.", "Иванов вкара гол."], "цигулка"),
        ("李明", ["李明在研究物理。物理很难。", "李明踢足球。"], "物理"),
    ],
)
def test_describes_in_any_language(name, texts, expected):
    entity = entity_of(run_of(texts, name), "d0")
    assert expected in entity.profile["words"]
    assert entity.profile["words"][0] in entity.label


@pytest.mark.parametrize("name", ["John Doe", "???"])
@pytest.mark.parametrize("texts", [["!!!"], [""], ["John Doe", "John Doe", "", "…"], ["A violin."] * 3])
def test_every_entity_has_a_label_of_its_own(name, texts, network):
    for wiki in (None, network):
        run = run_of(texts, name, network=wiki)
        entities, kept = run.entities, [one for one in run.observations if not one.set_aside]
        assert len({entity.label for entity in entities} - {""}) == len(kept) >= any(texts)
        assert all(entity.profile.keys() == KEYS and entity.article is None for entity in entities)


def test_equal_labels_grow_until_they_differ():
    drafts = [Draft("Al, pianist", ["jazz"], iter([label])) for label in ("Blue Note", "Verve")] + [
        Draft("Al", [], iter([]))
    ] * 2
    assert distinct_labels(drafts, ["AL"]) == [
        "Al, pianist (jazz, Blue Note)",
        "Al, pianist (jazz, Verve)",
        "Al (2)",
        "Al (3)",
    ]


@pytest.mark.parametrize(
    ("name", "texts", "label", "kind"),
    [
        (
            "Ann Lee",
            ["Green leader Ann Lee spoke.", "Green Party leader Ann B. Lee won."],
            "Ann B. Lee, Green Party leader",
            "person",
        ),
        (
            "Ann Lee",
            ["Foreign Minister Ann Lee of Ruritania left."],
            "Ann Lee, foreign minister",
            "person",
        ),
        (
            "Acme",
            ["Shares of Russian oil giant Acme fell.", "Acme boss Al Ray left."],
            "Acme, Russian oil giant",
            "organisation",
        ),
        (
            "Ann Lee",
            ["The singer Ann Lee Harper is back.", "The singer Ann Lee Harper is here."],
            "Ann Lee Harper, singer",
            "person",
        ),
        ("Basra", ["They reached the southern city of Basra."], "Basra, southern city", "place"),
    ],
)
def test_a_label_is_the_fullest_name_and_what_the_bearer_is(name, texts, label, kind):
    [entity] = run_of(texts, name, "all-in-one").entities
    assert (entity.label, entity.kind) == (label, kind)


@pytest.mark.parametrize(
    ("texts", "label"),
    [
        (["They met in the hippy resort of Goa, India, on Monday."], "India"),
        (
            ["Britain, the 4th richest country, gave little."] + [f"Rents rose in Britain by {n}%." for n in range(12)],
            "Britain",
        ),
    ],
)
def test_a_passing_remark_does_not_label_a_place(texts, label):
    assert label in [entity.label for entity in index(texts, save=False, options={"embeddings": False}).entities]


def test_somebody_elses_post_is_no_topic_beside_a_role():
    texts = [
        f"Chancellor Ann Lee told the prime minister that {what} would rise. The prime minister agreed."
        for what in ("taxes", "pensions", "wages")
    ]
    [entity] = run_of(texts, "Ann Lee", "all-in-one").entities
    assert entity.label.startswith("Ann Lee, chancellor") and "minister" not in entity.label


def test_a_record_is_labelled_by_its_fields():
    fields = {"authors": "A. Lee; B. Ray", "venue": "Icarus", "keywords": "comets; dust"}
    address = {"affiliation": "Department of Physics, University of Leeds, Leeds LS2, UK"}
    documents = [Document("a", "", title="Tails", fields=fields | address), Document("b", "", fields=fields)]
    [entity] = make_run("A. Lee", documents, get_method("all-in-one"), Settings(), None).entities
    assert entity.label == "A. Lee, University of Leeds (comets, Icarus)"


def test_the_order_of_documents_changes_no_label(demo_documents, network):
    def labels(documents):
        run = make_run("Michael Jordan", documents, get_method("bow"), Settings(), network)
        return {entity.label: (sorted(entity.documents), entity.profile["typical"]) for entity in run.entities}

    assert labels(random.Random(0).sample(demo_documents, len(demo_documents))) == labels(demo_documents)


def test_entities_are_linked_to_their_own_articles(demo_documents, database):
    [run] = cluster(demo_documents, method="bow")
    articles = [entity_of(run, id).article for id in ("finals", "lecture", "creed")]
    assert articles == ["Michael Jordan", "Michael I. Jordan", "Michael B. Jordan"]
    assert entity_of(run, "lecture").label.startswith("Michael I. Jordan, professor of ")
    assert "basketball" in entity_of(run, "finals").profile["summary"]
    query = "MATCH (:Run {id: $id})-[:FOUND]->()-[:SAME_AS]->(c) RETURN c.title AS title"
    assert {row["title"] for row in database.read(query, id=run.id)} == set(articles)


def test_a_private_person_does_not_get_the_famous_article(network):
    def article(text):
        return run_of([text], "Michael Jordan", network=network).entities[0].article

    assert article("Michael Jordan is a dentist in Dayton who keeps bees.") is None
    assert article("Michael I. Jordan works on machine learning and Bayesian networks.") == "Michael I. Jordan"
    assert article("Michael Q. Jordan works on machine learning and Bayesian networks.") is None


def test_many_piles_are_described_in_one_call_and_the_users_label_stays():
    document = Document("d", "Green leader Ann Lee met Acme chairman Bob Ray.")
    entities = [Entity("e1", "", [Tie("d")]), Entity("e2", "", [Tie("d")], chosen_label="Mine")]
    piles = [Pile(name, [document]) for name in ("Ann Lee", "Bob Ray")]
    run = Run("", "auto", entities, [Observation("d", document.text)])
    describe_entities(run, [Found(entity, pile, [0]) for entity, pile in zip(entities, piles, strict=True)])
    assert [entity.label for entity in entities] == ["Ann Lee, Green leader", "Mine"]
    assert entities[1].profile["automatic_label"] == "Bob Ray, Acme chairman"


def test_scripts_and_footers_stay_out_of_labels():
    footer = "\n\nSubscribe to the Courier newsletter for weekly bargains and vouchers."
    texts = ["John Doe tunes harpsichords. document.writeln(Surname); document.writeln(x)", "John Doe breeds alpacas."]
    run = run_of([text + footer for text in texts])
    words = {word for entity in run.entities for phrase in entity.profile["words"] for word in phrase.split()}
    assert {"harpsichords", "alpacas"} <= words and words.isdisjoint({"writeln", "document", "Surname", "vouchers"})
