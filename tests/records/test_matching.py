import json
import math
import random

import pytest

from namesakes.disambig.clustering import cluster
from namesakes.disambig.document import Document
from namesakes.disambig.matching import sitting
from namesakes.disambig.matching.search import match, match_entities, piles_by_kind
from namesakes.disambig.matching.shortlist import Shortlist
from namesakes.disambig.matching.subjects import Subject, read_subjects
from namesakes.graph.errors import InputError

OFFLINE = {"embeddings": False}
TEXTS = {
    "cello1": "The cellist Ellen Marsh played Elgar's cello concerto with the Hallé orchestra in Manchester.",
    "cello2": "Cellist Ellen Marsh has recorded the Elgar concerto and Bach's cello suites with the Hallé.",
    "heart1": "Cardiologist Ellen Marsh of Leeds Infirmary led a trial of statins in heart failure patients.",
    "heart2": "Heart failure patients need statins, says Ellen Marsh, a cardiologist at Leeds Infirmary.",
    "other": "Tom Marsh sells boats. Mr Marsh lives in Hull.",
}
STORIES = [Document(id, text) for id, text in TEXTS.items()]
CELLIST = "orchestral soloist on the cello, admired for Elgar and Bach, often with the Hallé"


def paper(id, title, *coauthors, **fields):
    return Document(id, "", title=title, fields={"authors": ["Wei Wang", *coauthors], "year": 2012, **fields})


PAPERS = [
    paper("ore1", "Zircon ages of granites", "Ingrid Solheim", "Per Aakre", venue="Lithos"),
    paper("ore2", "Granites and copper ores", "Ingrid Solheim", "Per Aakre", venue="Lithos"),
    paper("eye1", "Retinal thickness in glaucoma", "Tomasz Brandvold", orcid="0000-0002-1825-0097"),
    paper("eye2", "Glaucoma surgery in the elderly", "Tomasz Brandvold"),
]


def found(documents, subject):
    (answer,) = match(documents, subject, options=OFFLINE)
    return {one.id: one for one in answer.documents}


def having(verdicts, *words):
    return {id for id, one in verdicts.items() if one.verdict in words}


def test_a_description_finds_its_documents_with_passages_and_reasons():
    verdicts = found(STORIES, Subject.of("Ellen Marsh", CELLIST))
    assert (having(verdicts, "yes"), having(verdicts, "no")) == ({"cello1", "cello2"}, {"heart1", "heart2"})
    assert verdicts["cello1"].passage == TEXTS["cello1"]
    assert any("Elgar" in reason["detail"] and reason["weight"] > 0 for reason in verdicts["cello2"].reasons)
    assert verdicts["heart1"].reasons[0]["weight"] < 0


def test_a_subject_who_is_in_no_document_gets_none():
    stranger = Subject("Wei Wang", [paper("known", "Routing in wireless networks", "Oluwaseun Adeyemi", venue="ICC")])
    assert having(found(PAPERS, stranger), "no") == {one.id for one in PAPERS}


def test_a_known_record_finds_its_authors_others():
    known = Subject("Wei Wang", [paper("known", "Tin in granites", "Solheim, Ingrid", "Aakre, P.", venue="Lithos")])
    assert having(found(PAPERS, known), "yes") == {"ore1", "ore2"}


def test_an_orcid_alone_is_enough_and_carries_over():
    verdicts = found(PAPERS, Subject.of("Wei Wang", facts={"orcid": "https://orcid.org/0000-0002-1825-0097"}))
    assert having(verdicts, "yes") == {"eye1", "eye2"}


@pytest.mark.parametrize(
    "subject",
    [
        Subject.of("John Smith", "born 1980, Labour councillor"),
        Subject.of("John Smith", "Labour councillor (b. 1980)"),
        Subject.of("John Smith", facts={"Date of birth": "1980-04-02", "occupation": "Labour councillor"}),
        Subject.of("Smith, John, 1980-"),
    ],
)
def test_another_year_of_birth_rules_a_document_out(subject):
    (verdict,) = found([Document("a", "John Smith (born 1941) is a Labour councillor.")], subject).values()
    assert (verdict.verdict, verdict.probability) == ("no", 0)
    assert verdict.reasons[0]["detail"] == "born 1941, and the subject born 1980"


def test_a_bare_name_is_neither_affirmed_nor_denied():
    assert having(found(STORIES, Subject("Ellen Marsh")), "maybe") == TEXTS.keys() - {"other"}


def test_namesakes_on_the_list_share_a_documents_probability():
    twins = [Subject.of("Ellen Marsh", CELLIST, id=id) for id in "ab"]
    answers = match(STORIES, twins, options=OFFLINE)
    firsts = [one for answer in answers for one in answer.documents if one.id == "cello1"]
    assert sum(one.probability for one in firsts) <= 1.001
    assert [one.verdict for one in firsts] == ["maybe", "maybe"]


def test_a_large_pile_is_heard_in_blocks(monkeypatch):
    monkeypatch.setattr(sitting, "_SEARCHED_AT_ONCE", 2)
    assert having(found(STORIES, Subject.of("Ellen Marsh", CELLIST)), "yes", "maybe") == {"cello1", "cello2"}


def test_a_run_is_searched_by_document_and_by_entity():
    (run,) = cluster(STORIES, "Ellen Marsh", save=False, options=OFFLINE)
    before, subject = run.to_dict(), Subject.of("Ellen Marsh", CELLIST)
    cellist = next(entity.id for entity in run.entities if "cello1" in entity.documents)
    assert found(run, subject)["cello2"].entity == cellist
    (answer,) = match_entities(run, subject, options=OFFLINE)
    assert [(one.id == cellist, one.verdict) for one in answer.documents] == [(True, "yes"), (False, "no")]
    assert run.to_dict() == before


def test_the_shortlist_misses_no_form_that_the_reader_of_names_finds():
    forms = """Bill Müller|William Mueller|W. J. Muller|MÜLLER, William|William James Müller|Xiao-Ming Li|Li Xiaoming
        |Mary Lloyd-Jones|Sean O'Dowd|Ludwig van Beethoven|Mohammed Khan|Muhammad Khan|Владимир Путин|Vladimir Putin
        |Acme Holdings Ltd|王伟|Gabriel García Márquez|Gabriel García|J. Smith|John Smith|Madonna"""
    forms = [form.strip() for form in forms.split("|")]
    documents = [Document(str(at), f"Yesterday we met {form} there.") for at, form in enumerate(forms)]
    documents += [
        Document("lower", "we met john smith"),
        Document("by", "", title="Tea", fields={"authors": "Smith JA"}),
    ]
    shortlist = Shortlist(documents)
    for form in forms:
        bearing = {one.id for pile in piles_by_kind(documents, form).values() for one in pile.documents}
        listed = {documents[at].id for at in shortlist.for_name(form)}
        assert bearing and bearing <= listed and len(listed) < 7, form


def test_a_long_list_gives_the_answers_of_a_short_one():
    rng = random.Random(0)
    others = [Subject(f"Ann {''.join(rng.choices('bdgklmnrstaeiou', k=8)).title()}") for _ in range(50)]
    subject = Subject.of("Ellen Marsh", CELLIST)
    *absent, answer = match(STORIES, [*others, subject], options=OFFLINE)
    assert [answer] == match(STORIES, subject, options=OFFLINE)
    assert not any(one.documents for one in absent)


def test_rows_of_one_subject_are_joined(tmp_path):
    (tmp_path / "list.csv").write_text("subject,name,notes\nW1,Ellen Marsh,cellist\nW1,Nell Harker,\nW2,Tom Marsh,\n")
    subjects = read_subjects(tmp_path / "list.csv")
    assert [(one.id, one.name, one.aliases) for one in subjects] == [
        ("W1", "Ellen Marsh", ["Nell Harker"]),
        ("W2", "Tom Marsh", []),
    ]
    with pytest.raises(InputError, match="no name"):
        read_subjects([{"subject": "W3", "notes": "cellist"}])


def test_the_command(namesakes, tmp_path):
    path = tmp_path / "stories.jsonl"
    path.write_text("\n".join(json.dumps({"id": id, "text": text}) for id, text in TEXTS.items()))
    options = ("--option", "embeddings=false", "--format", "json")
    (answer,) = namesakes("match", path, "--name", "Ellen Marsh", "--about", CELLIST, *options).json
    assert list(answer) == ["subject", "name", "documents"]
    assert list(answer["documents"][0]) == ["id", "probability", "verdict", "passage", "reasons"]
    assert [one["verdict"] for one in answer["documents"]] == ["yes", "yes", "no", "no"]


@pytest.mark.parametrize(
    ("words", "fields", "born", "sign"),
    [
        ("Ellen Marsh, 44, a cellist,", {"Date": "2019-05-03"}, 1975, 1),
        ("The 44-year-old cellist Ellen Marsh", {"Date": "2019-05-03"}, 1941, -1),
        ("Ellen Marsh (aged 44), a cellist since 2019,", {}, 1941, -1),
        ("Ellen Marsh, 94, a cellist,", {}, 2001, -1),
        ("Ellen Marsh, 44, a cellist,", {}, 1941, 0),
        ("A 12-year-old thanked Ellen Marsh, who", {"Date": "2019-05-03"}, 1975, 0),
        ("Ellen Marsh, 44 Park Lane,", {"Date": "2019-05-03"}, 1941, 0),
    ],
)
def test_an_age_sways_the_documents_of_its_bearer(words, fields, born, sign):
    aged = Document("aged", f"{words} played Elgar's cello concerto and Bach with the Hallé orchestra.", fields=fields)
    plain, dated = (
        found([aged, *STORIES], Subject.of("Ellen Marsh", CELLIST, facts=facts)) for facts in ({}, {"born": born})
    )
    for id in ("aged", "cello2"):
        assert [math.copysign(1, one["weight"]) for one in dated[id].reasons if one["kind"] == "age"] == [sign][
            : abs(sign)
        ]
        assert not sign or sign * (dated[id].probability - plain[id].probability) > 0
    assert (dated["aged"].verdict == "yes") == (sign >= 0)


def test_an_age_is_enough_to_refuse_a_subject_known_only_by_birth():
    stories = [Document("young", "Ellen Marsh, 23, won the race in Hull.", fields={"year": 2020})]
    verdicts = [found(stories, Subject.of("Ellen Marsh", facts={"born": born}))["young"] for born in (1950, 1997)]
    assert [one.verdict for one in verdicts] == ["no", "yes"]
