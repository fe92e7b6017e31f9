import json

import pytest

from namesakes.disambig.clustering import assign
from namesakes.disambig.document import Document
from namesakes.disambig.indexing import index
from namesakes.disambig.review.corrections import correct, merge, rename
from namesakes.graph.cypher.recipes import RECIPES
from namesakes.graph.cypher.user_query import query
from namesakes.graph.errors import InputError, NotFoundError
from namesakes.graph.runs.everyone import Archive
from namesakes.graph.runs.model import Run
from namesakes.graph.runs.store import RunStore

pytestmark = pytest.mark.download

NEWS = {
    "rail1": "Transport minister Harriet Okafor said on Monday that rail fares in Leeds would fall. Ms Okafor blamed "
    "Denis Thwaite, the head of the Northern Rail Authority, for late trains.",
    "rail2": "Rail fares will fall in March, transport minister Harriet Okafor told Denis Thwaite in Leeds.",
    "rail3": "Trains are still late, said Denis Thwaite. He has hired the engineer Laura Quill to mend the signals.",
    "farm": "The farmer Samuel Okafor won a prize for his sheep in Wales.",
    "senior": "Owen Pike Sr., who founded the boatyard, has died.",
    "junior": "Owen Pike Jr., who runs the boatyard, has retired.",
    "weather": "It rained all day.",
}
DOCUMENTS = [Document(id, text) for id, text in NEWS.items()]


def people(run):
    return {entity.name: entity.documents for entity in run.entities if entity.kind == "person"}


@pytest.fixture
def saved(database):
    run = index(DOCUMENTS)
    yield run
    RunStore().delete(run.id)


def test_everyone_is_found_and_the_run_survives_an_export():
    run = index(DOCUMENTS, save=False)
    assert people(run) == {
        "Harriet Okafor": ["rail1", "rail2"],
        "Samuel Okafor": ["farm"],
        "Denis Thwaite": ["rail1", "rail2", "rail3"],
        "Laura Quill": ["rail3"],
        "Owen Pike Sr.": ["senior"],
        "Owen Pike Jr.": ["junior"],
    }
    assert {o.id: o.set_aside for o in run.observations if o.set_aside} == {"weather": "name-absent"}
    assert people(Run.from_dict(json.loads(json.dumps(run.to_dict())))) == people(run)


def test_namesakes_with_one_full_name_are_parted_by_the_judge(demo_documents):
    jordans = [set(e.documents) for e in index(demo_documents, save=False).entities if e.pile == "jordan"]
    assert {"finals", "mvp", "shoes", "comeback"} in jordans and {"lecture", "topics", "interview", "career"} in jordans


def test_a_bare_surname_joins_its_bearer_but_never_surely():
    surname = Document("rail4", "Ms Okafor said that rail fares in Leeds would fall, and that trains were late.")
    run = index([*DOCUMENTS, surname], save=False)
    [(entity, tie)] = [one for one in run.placements()["rail4"] if one[0].kind == "person"]
    assert entity.name == "Harriet Okafor" and 0.5 < tie.confidence < 0.9


def test_match_searches_a_saved_archive_and_leaves_it_alone(saved, namesakes):
    before = RunStore().get(saved.id).to_dict()
    subject = ("--name", "Harriet Okafor", "--about", "transport minister in charge of rail fares")
    [answer] = namesakes("match", "--run", saved.id, *subject, "--format", "json").json
    [minister] = [entity.id for entity in saved.entities if entity.name == "Harriet Okafor"]
    assert {(one["id"], one["verdict"], one["entity"]) for one in answer["documents"]} == {
        ("rail1", "yes", minister),
        ("rail2", "yes", minister),
    }
    assert RunStore().get(saved.id).to_dict() == before


def test_a_saved_archive_answers_questions(saved):
    archive = Archive(saved.id)
    assert [one["name"] for one in archive.entities(kind="person", min_documents=2)] == [
        "Denis Thwaite",
        "Harriet Okafor",
    ]
    assert [one["name"] for one in archive.entities("oká")] == ["Harriet Okafor", "Samuel Okafor"]
    assert [len(one.entities) for one in archive.namesakes()] == [2]
    assert [one.name for one in archive.namesakes(by_surname=True)] == ["Okafor", "Pike"]
    [first, *_] = archive.company("Harriet Okafor", "person")
    assert (first["name"], first["together"]) == ("Denis Thwaite", 2)
    assert "Harriet Okafor told Denis Thwaite" in first["passages"][0]["text"]
    steps = archive.chain("Harriet Okafor", "Quill")
    assert [step["step"] for step in steps] == ["entity", "document"] * 2 + ["entity"] and steps[3]["id"] == "rail3"
    assert archive.chain("Quill", "Samuel Okafor") is None
    with pytest.raises(InputError, match="fits 2 entities"):
        archive.company("Okafor")
    with pytest.raises(NotFoundError):
        archive.company("') RETURN 1 //")


def test_a_chain_may_lead_through_wikipedia(database):
    texts = [
        "Laura Quill coaches basketball for the Chicago Bulls.",
        "Denis Thwaite scouts for the Utah Jazz of the NBA.",
    ]
    run = index(texts)
    steps = Archive(run.id).chain("Quill", "Thwaite")
    RunStore().delete(run.id)
    assert "article" in [step["step"] for step in steps]


def test_new_documents_keep_ids_and_corrections(saved):
    ids = {entity.name: entity.id for entity in saved.entities}
    correct(saved.id, rename, ids["Harriet Okafor"], "The minister")
    correct(saved.id, merge, [ids["Denis Thwaite"], ids["Laura Quill"]])
    new = Document(
        "rail4", "Transport minister Harriet Okafor thanked Laura Quill and Ivan Rook for the trains in Leeds."
    )
    part = assign(saved.id, [new, DOCUMENTS[0]])
    assert "senior" not in {observation.id for observation in part.observations}
    whole = RunStore().get(saved.id)
    named = {entity.id: entity.label for entity, _ in whole.placements()["rail4"]}
    assert named.keys() == {ids["Harriet Okafor"], ids["Denis Thwaite"], ids["Leeds"], f"e{saved.last_entity + 1}"}
    assert named[ids["Harriet Okafor"]] == "The minister" and len(whole.observations) == len(DOCUMENTS) + 1


def test_a_newcomer_with_a_known_surname_gets_an_entity_and_its_own_name(saved):
    new = Document(
        "ferry", "The ferry captain Miriam Okafor rescued two swimmers. Transport minister Harriet Okafor came."
    )
    assign(saved.id, [new])
    found = people(RunStore().get(saved.id))
    assert (found["Miriam Okafor"], found["Harriet Okafor"]) == (["ferry"], ["rail1", "rail2", "ferry"])


def test_the_commands(namesakes, database, tmp_path):
    for id, text in NEWS.items():
        (tmp_path / f"{id}.txt").write_text(text, "utf-8")
    [run] = namesakes("index", tmp_path / "*.txt", "--format", "json").json
    assert {"kind": "place", "name": "Leeds"}.items() <= next(
        e for e in run["entities"] if e["name"] == "Leeds"
    ).items()
    assert "Samuel Okafor" in namesakes("entities", run["run"], "--search", "okafor").out
    assert "Owen Pike" in namesakes("shared-names", run["run"]).out
    assert "rail2" in namesakes("appears-with", run["run"], "Thwaite").out
    assert "No chain" in namesakes("chain", run["run"], "Quill", "Samuel").err
    RunStore().delete(run["run"])


@pytest.mark.parametrize("typed", ["Michael  JÓRDAN!", "michael-jordan"])
def test_the_recipe_for_phrases_folds_as_the_product_does(typed, database):
    [recipe] = [one for one in RECIPES if one.title == "What a phrase can mean"]
    assert query(recipe.cypher, {"text": typed}).rows == query(recipe.cypher, recipe.parameters).rows != []


def test_dask_gives_the_local_result():
    from distributed import LocalCluster

    with LocalCluster(n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None) as dask:
        shared = index(DOCUMENTS, save=False, scheduler=dask.scheduler_address)
    assert people(shared) == people(index(DOCUMENTS, save=False))


def test_every_author_of_some_records_is_resolved():
    papers = {
        "soil1": ("Nitrogen in upland soil", ["Lei Wang", "Harriet Okafor", "Denis Thwaite"], "Soil Biology"),
        "soil2": ("Upland soil and its nitrogen cycle", ["Wang, L.", "Okafor, H.", "Thwaite, D."], "Soil Biology"),
        "chip": ("A low-power cache for mobile chips", ["Lin Wang", "Laura Quill"], "IEEE Micro"),
    }
    rows = [
        {"id": id, "title": title, "authors": authors, "venue": venue} for id, (title, authors, venue) in papers.items()
    ]
    found = people(index(rows, save=False))
    assert found["Lei Wang"] == found["Harriet Okafor"] == ["soil1", "soil2"] and found["Lin Wang"] == ["chip"]


def test_a_correspondent_is_one_person_whatever_the_mail_is_about():
    headers = {"From": "Laura Quill <lq@example.org>", "To": "Denis Thwaite <dt@example.org>"}
    texts = [
        "The cello concert was sold out.",
        "Our cello tutor is ill.",
        "The goalkeeper saved a penalty.",
        "A new goalkeeper signed.",
    ]
    mail = [Document(str(at), text, fields=headers) for at, text in enumerate(texts)]
    assert people(index(mail, save=False)) == {name: list("0123") for name in ("Laura Quill", "Denis Thwaite")}
