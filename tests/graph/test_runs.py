import copy
import json
from pathlib import Path

import pytest
from wikis import spawn

from namesakes.disambig import cluster
from namesakes.graph.errors import ConflictError, FormatVersionError, InputError, NotFoundError
from namesakes.graph.runs import saving as runs
from namesakes.graph.runs.model import Entity, Observation, Run, Tie
from namesakes.graph.runs.store import RunStore

FORMAT_1 = Path(__file__).with_name("run-format-1.json")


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


def test_format_1_opens_whole(database):
    stored = json.loads(FORMAT_1.read_text("utf-8"))
    RunStore().add(Run.from_dict(stored))
    assert [e.documents for e in RunStore().get(stored["id"]).entities] == [e["documents"] for e in stored["entities"]]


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
