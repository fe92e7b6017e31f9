import random

import numpy as np
import pytest

from namesakes.disambig.clustering import cluster
from namesakes.disambig.document import Document
from namesakes.disambig.evaluation.corpora import LabelledName, read_corpus
from namesakes.disambig.methods.auto.evidence.records.comparison import overlaps
from namesakes.disambig.methods.auto.evidence.records.reading import is_records
from namesakes.disambig.methods.auto.method import Auto
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings
from namesakes.disambig.training.adapting import train

OFFLINE = {"embeddings": False}


def record(id, title, *authors, **fields):
    return Document(id, "", title=title, fields={"authors": list(authors), **fields})


PAPERS = [
    record("ore1", "Zircon ages of granites in Yunnan", "Wei Wang", "Ingrid Solheim", venue="Lithos", year=2011),
    record("ore2", "Copper deposits along a suture zone", "Solheim, I.", "Wang, W.", venue="Lithos", year=2013),
    record("ore3", "Granite magmatism and copper ores", "Wei Wang", "Ingrid Solheim", venue="Ore Geol.", year=2014),
    record("eye1", "Retinal thickness in glaucoma", "Wei Wang", "Tomasz Brandvold", venue="Ophthalmology", year=2012),
    record("eye2", "Cataract surgery in the elderly", "Tomasz Brandvold", "Wei Wang", venue="Eye", year=2015),
    record("net1", "Routing in wireless sensor networks", "Wei Wang", "Oluwaseun Adeyemi", venue="INFOCOM", year=2009),
    record("net2", "Scheduling for wireless mesh networks", "Wei Wang", "Oluwaseun Adeyemi", venue="ICC", year=2010),
]


def groups(documents, name="Wei Wang", **options):
    (run,) = cluster(documents, name, save=False, options=OFFLINE | options)
    return sorted(sorted(entity.documents) for entity in run.entities)


def ratings(documents, name="Wei Wang"):
    return Auto().rate(Pile(name, documents), Settings(options=OFFLINE))


def with_fields(document, **fields):
    return Document(document.id, "", title=document.title, fields=document.fields | fields)


def evidence(documents, a, b):
    weighed = Auto().weigh_pair(Pile("Wei Wang", documents), Settings(options=OFFLINE), a, b)
    return {one["kind"]: one for one in weighed["evidence"]}


def test_coauthors_group_records_in_any_order():
    expected = [["eye1", "eye2"], ["net1", "net2"], ["ore1", "ore2", "ore3"]]
    assert groups(PAPERS) == groups(PAPERS[::-1]) == expected


def test_a_rare_coauthor_counts_for_more():
    def rating(coauthor):
        tea = record("a", "Notes on tea", "Wang W.", "Zhou Q.", coauthor, "Sun H.", venue="Food Chem.", year=2012)
        steel = record("b", "Steel bridges", "Wang W.", coauthor, "Ma K.", "Hu T.", venue="Structures", year=2019)
        return ratings([tea, steel, *PAPERS])[0, 1]

    assert rating("Quiggin B.") > rating("Li Y.") + 0.1


def test_orcids_join_and_part_whatever_else_is_said():
    first, second = "0000-0002-1825-0097", "0000-0001-5109-3700"
    marked = {"ore1": first, "eye1": first, "ore3": second}
    papers = [with_fields(one, orcid=marked.get(one.id)) for one in PAPERS]
    found = {id: at for at, members in enumerate(groups(papers)) for id in members}
    assert found["ore1"] == found["eye1"] != found["ore3"]
    assert evidence(papers, 0, 3)["ORCID"]["weight"] > 0 > evidence(papers, 0, 2)["ORCID"]["weight"]


def test_another_exports_record_of_a_paper_counts_once():
    again = record("again", "ZIRCON AGES OF GRANITES IN YUNNAN.", "Wang, W.", "Solheim, I.")
    twice = ratings([*PAPERS, again])
    assert twice[0, -1] == 1
    np.testing.assert_allclose(twice[:-1, :-1], ratings(PAPERS), atol=1e-5)


def test_a_catalogue_goes_by_dates_and_subjects():
    def book(id, title, heading, subjects, year):
        return record(id, title, heading, subjects=subjects, publisher=f"{id} Press", year=year)

    books = [
        book("a1", "Bees of the Weald", "Marsh, Ellen, 1931-1999", "Bee culture", 1970),
        book("a2", "Poems", "Marsh, Ellen, 1931-1999", "English poetry", 1985),
        book("a3", "A year with the hives", "Marsh, Ellen", "Bee culture; Honey", 1974),
        book("b1", "Bees of the world", "Marsh, Ellen, 1975-", "Bees", 2010),
        book("c1", "Hymns for children", "Marsh, Ellen", "Hymns", 1871),
    ]
    assert groups(books, "Ellen Marsh") == [["a1", "a2", "a3"], ["b1"], ["c1"]]


def test_explain_quotes_what_is_shared():
    found = evidence(PAPERS, 0, 1)
    assert (found["co-authors"]["detail"], found["venue"]["detail"]) == ("Ingrid Solheim", "both Lithos")
    assert found["co-authors"]["weight"] > 1


def test_a_story_with_a_byline_is_no_record():
    story = Document("a", "The cellist Wei Wang played.", fields={"author": "Tom Reed", "date": "2020-01-01"})
    assert not is_records(Pile("Wei Wang", [story]))
    assert is_records(Pile("Tom Reed", [story]))


@pytest.mark.parametrize("size", [5, 140])
def test_overlaps_are_products_of_weighted_terms(size):
    rng = random.Random(size)
    rows = [{term: rng.random() for term in rng.sample("abcdefghij", rng.randrange(4))} for _ in range(size)]
    dense = np.array([[row.get(term, 0) for term in "abcdefghij"] for row in rows])
    rarities = np.log((size + 10) / ((dense > 0).sum(axis=0) + 1)) / np.log((size + 10) / 2)
    np.testing.assert_allclose(overlaps(rows), dense * rarities @ dense.T, atol=1e-5)


def by_grant(number):
    """Only a column of the user's own tells the people apart."""
    rng, name = random.Random(number), f"Wei Wang{'abcdefg'[number]}"
    words = ["".join(rng.choices("bcdfgklmnprstvz", k=7)) for _ in range(60)]
    fields = [{"year": 2010, "Grant No.": f"G{number}{at % 4}"} for at in range(24)]
    documents = [Document(str(at), "", name, " ".join(rng.sample(words, 4)), fields=f) for at, f in enumerate(fields)]
    return LabelledName(name, documents, {one.id: frozenset([one.fields["Grant No."]]) for one in documents})


def test_train_learns_a_users_own_column(tmp_path):
    train([by_grant(number) for number in range(4)], Settings(options=OFFLINE)).save(tmp_path / "model.json")
    unseen, trained = by_grant(5), Settings(options=OFFLINE | {"model": str(tmp_path / "model.json")})
    pile = Pile(unseen.name, unseen.documents)
    before, after = (
        unseen.score(Auto().cluster(pile, one).labels).b3_f for one in (Settings(options=OFFLINE), trained)
    )
    assert before < 0.6 < 0.95 < after
    assert "grantno: G50" in [one["detail"] for one in Auto().weigh_pair(pile, trained, 0, 4)["evidence"]]
    assert groups(PAPERS, model=trained.options["model"])


def test_real_namesakes(shared):
    (name,) = read_corpus(shared / "authors" / "arnetminer.jsonl.xz", names=["Lei Wang"])
    assert name.score(Auto().cluster(Pile(name.name, name.documents), Settings(options=OFFLINE)).labels).b3_f > 0.82
