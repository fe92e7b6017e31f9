import copy
import json

import networkx as nx
import pytest
from wikis import spawn

from namesakes.disambig import assign, cluster, correct, corrections, explain
from namesakes.disambig.review.queue import questions
from namesakes.graph import query, to_graphml, to_networkx
from namesakes.graph.errors import ConflictError, FormatVersionError, InputError, NotFoundError
from namesakes.graph.runs import queries
from namesakes.graph.runs import saving as runs
from namesakes.graph.runs.model import Details, Entity, Observation, Run, Tie
from namesakes.graph.runs.store import RunStore


@pytest.fixture
def run(database, demo_documents):
    return cluster(demo_documents, method="ws")[0]


def count(database, pattern, **parameters):
    return database.read(f"RETURN COUNT {{ MATCH {pattern} }} AS n", **parameters)[0]["n"]


def test_a_run_comes_back_whole_and_cypher_sees_it(run, database):
    assert RunStore().get(run.id).to_dict() == run.to_dict()
    mentions = "(:Run {id: $id})-[:FOUND]->(:Entity)<-[:REFERS_TO]-(:Observation)-[:MENTIONS]->(:Concept)"
    assert count(database, mentions, id=run.id) == sum(len(o.concepts) for o in run.observations) > 30


def test_a_save_in_many_batches_gives_the_same_run(database, demo_documents, monkeypatch):
    monkeypatch.setattr(runs, "_BATCH_LOAD", 12)
    [run] = cluster(demo_documents, method="ws")
    assert RunStore().get(run.id).to_dict() == run.to_dict()


def test_changes_are_saved_and_a_stale_copy_is_refused(run):
    store, stale = RunStore(), copy.deepcopy(run)
    run.observations.append(Observation("new", "'}) DETACH DELETE n // \x00 \U0001f3c0"))
    run.entities = [Entity("e9", "everyone", [Tie(o.id) for o in run.observations], "Michael Jordan")]
    run.settle()
    store.save(run)
    with pytest.raises(ConflictError):
        store.save(stale)
    assert store.get(run.id).to_dict() == run.to_dict()


def test_deleting_leaves_nothing_behind(database, demo_documents):
    RunStore().save(cluster(demo_documents, method="ws")[0])
    before = count(database, "()")
    [run] = cluster(demo_documents, method="ws")
    RunStore().delete(run.id)
    assert count(database, "()") == before
    with pytest.raises(NotFoundError):
        RunStore().delete(run.id)


@pytest.mark.parametrize("death", ["os._exit(130)", "raise KeyboardInterrupt"])
@pytest.mark.parametrize("stage", ["_create_observations", "_claim"])
def test_a_killed_save_leaves_no_half_run(stage, death, run, database):
    from namesakes.cli.demo import DEMO_DOCUMENTS

    sabotage = f"""
import os
from namesakes.graph.runs import queries
from namesakes.graph.runs import saving as runs
runs._BATCH_LOAD = 12
real, calls = runs.{stage}, []
def dying(*arguments):
    calls.append(real(*arguments))
    if len(calls) == {3 if stage == "_create_observations" else 1}:
        {death}
runs.{stage} = dying"""
    before = RunStore().summaries(), count(database, "(:Observation)")
    assert spawn("cluster", DEMO_DOCUMENTS, "--method", "ws", code=sabotage).wait() == 130
    assert (RunStore().summaries(), count(database, "(:Observation)")) == before
    assert count(database, "(:NamesakesPending)") > 0
    RunStore().save(run)
    assert count(database, "(:NamesakesPending)") == 0


def test_an_export_imports_elsewhere(run, namesakes, tmp_path, request):
    exported = tmp_path / "run.json"
    assert namesakes("runs", "export", run.id, "-o", exported).code == 0
    assert "already here" in namesakes("runs", "import", exported).err
    request.getfixturevalue("existing")
    assert namesakes("runs", "list", "--format", "json").json == []
    assert namesakes("runs", "import", exported).code == 0
    assert namesakes("runs", "export", run.id).json == json.loads(exported.read_text("utf-8"))


def test_a_run_that_was_deleted_meanwhile_does_not_come_back(run, database):
    RunStore().delete(run.id)
    with pytest.raises(NotFoundError, match="deleted meanwhile"):
        assign(run, {"id": "new", "text": "Michael Jordan led the Chicago Bulls."})
    assert count(database, "(:Run {id: $id})", id=run.id) == count(database, "({run: $id})", id=run.id) == 0


def test_a_correction_writes_only_what_it_changes_and_keeps_what_the_user_added(run, database):
    database.write(
        "MATCH (o:Observation {run: $id})-[r:REFERS_TO]->(e) MATCH (c:Concept {title: 'Chicago'}) "
        "SET r.checked = o.id, e.note = 'mine', e.label = 'untouched' MERGE (e)-[:SAME_AS]->(c)",
        id=run.id,
    )
    first, second, *others = (entity.id for entity in run.entities)
    merged = correct(run, corrections.merge, [first, second]).run
    assert [e.label for e in RunStore().get(run.id).entities[1:]] == ["untouched"] * len(others) != []
    assert count(database, "(:FormerEntity {run: $id, merged_into: $to})", id=run.id, to=first) == 1
    assert RunStore().part(run.id, [second]).entity(second).documents == merged.entity(first).documents
    correct(merged, corrections.forget, 1)
    mine = "(:Entity {run: $id, note: 'mine'})-[:SAME_AS]->(:Concept {title: 'Chicago'})"
    assert count(database, mine, id=run.id) == len(run.entities)
    assert count(database, "(o {run: $id})-[r:REFERS_TO WHERE r.checked = o.id]->()", id=run.id) == 12
    assert count(database, "(e:Entity {run: $id})-[:SAME_AS]->(c WHERE c.title = e.article)", id=run.id) == sum(
        bool(entity.article) for entity in run.entities
    )


def test_what_the_user_added_outlasts_a_change_of_wiki(run, database, existing):
    RunStore(existing).add(run)
    existing.write("CREATE (:Concept:Namesakes {title: 'Chicago'}), (:Concept:Namesakes {title: 'Utah Jazz'})")
    existing.write(
        "MATCH (a:Entity {id: 'e1'}), (b:Entity {id: 'e2'}), (c:Concept {title: 'Chicago'}) "
        "CREATE (a)-[:SAME_AS {since: date('2020-01-02')}]->(c), (c)-[:SAME_AS]->(b), (a)-[:SAME_AS]->(b)"
    )
    store, mine = RunStore(existing), "()-[:SAME_AS {since: date('2020-01-02')}]->(:Concept)-[:SAME_AS]->(:Entity)"
    for title, links in (("Utah Jazz", 0), ("Chicago", 1)):
        store.park_own_links()
        existing.write("MATCH (c:Concept) DETACH DELETE c")
        existing.write("CREATE (:Concept:Namesakes {title: $title})", title=title)
        store.relink()
        assert (count(existing, mine), count(existing, "(:AbsentConcept)")) == (links, 1 - links)
        assert count(existing, "(:Observation {id: 'finals'})-[:MENTIONS]->({title: 'Utah Jazz'})") == 1 - links

    existing.write("MATCH (o {id: 'finals'})-[r:REFERS_TO]->() SET o:`To ``do`, o.due = date(), r.by = 'me'")
    RunStore(database).delete(run.id)
    store.copy_to(RunStore(database))
    assert RunStore(database).get(run.id) == run
    assert count(database, mine) == count(database, "(:Entity {run: $id})-[:SAME_AS]->(:Entity)", id=run.id) == 1
    assert count(database, "(o:`To ``do` WHERE o.due IS NOT NULL)-[{by: 'me'}]->(:Entity)") == 1
    RunStore(database).delete(run.id)


def everyone():
    """Thirty documents, each of which names two of six people."""
    people = ["Ann Lee", "Ann Lee", "Bo Kim", "Cy Ray", "Di Fox", "Ed Orr"]
    entities = [Entity(f"e{n}", name, [], name=name, pile=name, kind="person") for n, name in enumerate(people, 1)]
    observations = []
    for number in range(30):
        pair = number % 3, 3 + number // 10
        observations.append(Observation(f"d{number}", f"{people[pair[0]]} met {people[pair[1]]}.", fields={"n": 1}))
        for bearer, person in enumerate(pair):
            start = observations[-1].text.rindex(people[person])
            entities[person].ties.append(Tie(f"d{number}", 0.8, [(start, start + len(people[person]))], bearer))
    run = Run("archive", "bow", entities, observations, details=Details(everyone=True))
    run.settle()
    return run


def test_a_run_of_everyone_is_corrected_a_part_at_a_time(database, monkeypatch):
    monkeypatch.setattr(runs, "_BATCH_LOAD", 40)
    store, run = RunStore(), everyone()
    store.save(run)
    assert store.get(run.id) == run
    assert [entity.id for entity in store.part(run.id, piles=["Ann Lee"]).entities] == ["e1", "e2"]
    with pytest.raises(InputError, match="d0@e1"):
        correct(run.id, corrections.split, ["d0"])
    part = correct(run.id, corrections.move, "d0@e1", "e2").run
    assert [entity.id for entity in part.entities] == ["e1", "e2"]
    assert explain(run.id, "d0@e2", "d1@e2")["together"]
    correct(run.id, corrections.merge, ["e2", "e4"])
    correct(run.id, corrections.different, ["d2@e3", "d5@e3"])
    whole = store.get(run.id)
    assert [entity.id for entity, _ in whole.placements()["d0"]] == ["e2", "e2"]
    assert whole.entity("e4").aliases == ["Cy Ray"] and whole.entity("e7").pile == "Bo Kim"
    assert [s.entities for s in store.summaries(search=run.id)] == [len(whole.entities)] == [6]
    assert {question["a"].partition("@")[2] for question in questions(run.id)} <= {e.id for e in whole.entities}
    for _ in range(3):
        correct(run.id, corrections.forget, 1)
    assert [(e.id, e.ties) for e in store.get(run.id).entities] == [(e.id, e.ties) for e in run.entities]
    store.delete(run.id)


def test_no_query_of_one_run_scans_the_others(run, database):
    templates = [value for name, value in vars(queries).items() if name.isupper() and name[0] != "_"]
    made = [make(pending=p) for make in (queries.create_entities, queries.create_observations) for p in (True, False)]
    of_all = (queries.LIST, queries.COUNT, queries.SWEEP, queries.INDEXES, queries.READY_INDEXES)
    for cypher in (template for template in templates + made if template not in of_all):
        with database.session() as session:
            plan = session.run(f"EXPLAIN {cypher}").consume().plan
        assert "Scan" not in plan["args"]["string-representation"], cypher


def damaged(data, path, value):
    *steps, last = path
    for step in steps:
        data = data[step]
    data[last] = value


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["settings", "colour"], "red", "unknown setting"),
        (["settings", "k"], "two", "cannot be"),
        (["settings", "options"], {"colour": 1}, "no option"),
        (["entities", 1, "id"], "e1", "two entities"),
        (["entities", 1, "id"], "e99", "cannot be the id"),
        (["entities", 0, "documents"], ["d1"], "not those of its ties"),
        (["entities", 0, "ties", 0, "spans"], [[0, 999]], "outside the text"),
        (["entities", 0, "ties", 0, "confidence"], float("nan"), "not finite"),
        (["observations", 0, "set_aside"], "empty", "either"),
        (["observations", 0, "title"], "\ud800", "damaged"),
        (["merged"], {"x": "y", "y": "x"}, "lead to each other"),
        (["details", "merges"], [[0, 7, 0.5]], "no tree"),
        (["corrections"], [{"kind": "same", "together": [["d1", "nobody"]]}], "a correction refers"),
        (["id"], "last", "cannot be its id"),
    ],
)
def test_an_import_is_checked_before_anything_is_saved(path, value, cause, namesakes, tmp_path):
    data = json.loads(json.dumps(everyone().to_dict()))
    damaged(data, path, value)
    (tmp_path / "run.json").write_text(json.dumps(data))
    assert cause in namesakes("runs", "import", tmp_path / "run.json").err
    assert not (tmp_path / "home").exists()


def test_graphml_is_valid_whatever_the_text():
    ids = ["a\uffff", "a\x01", "a\ud800"]
    run = Run("A", "bow", [Entity("e1", "\x0b", list(map(Tie, ids)))], [Observation(id, "", title=id) for id in ids])
    assert len(nx.parse_graphml(to_graphml(run))) == 4


def test_the_answer_to_a_query_is_a_graph(run):
    found = query("MATCH (o:Observation {run: $id})-[r:REFERS_TO]->(e) RETURN o, r, e", {"id": run.id})
    assert {label for _, label in to_networkx(found).nodes(data="label")} > {entity.label for entity in run.entities}
    assert nx.parse_graphml(to_graphml(found)).number_of_edges() == 12
    with pytest.raises(InputError, match="no nodes"):
        to_networkx(query("RETURN 1"))


def test_a_run_prints_briefly():
    run = everyone()
    run.entities[0].label = "<script>"
    assert repr(run) == f"<Run {run.id} 'archive' by bow: 30 documents, 6 entities>"
    assert run._repr_html_().count("<tr>") == 7 and "<script>" not in run._repr_html_()


def test_newer_and_damaged_runs_are_refused(run, existing):
    with pytest.raises(FormatVersionError):
        Run.from_dict(run.to_dict() | {"format_version": 3})
    for damage in ({"entities": []}, {"observations": [{"id": 1}]}, {"format_version": None}):
        with pytest.raises(InputError):
            Run.from_dict(run.to_dict() | damage)
    store = RunStore(existing)
    store.add(run)
    existing.write("MATCH (run:Run) SET run.format_version = 3")
    for attempt in (lambda: store.get(run.id), lambda: store.save(run), lambda: store.delete(run.id)):
        with pytest.raises(FormatVersionError):
            attempt()
    assert count(existing, "(:Observation)-[:REFERS_TO]->()") == len(run.observations)
