"""The fixtures were written by the first release: a home with the demo's wiki and two runs, and their exports."""

import json
import tarfile
from pathlib import Path

import pytest

from namesakes.disambig import assign, correct, corrections, explain
from namesakes.graph import Database, Network, Run, RunStore
from namesakes.graph.runs.model import RUN_FORMAT

EXPORTS = json.loads(Path(__file__).with_name("runs-format-1.json").read_text("utf-8"))


def holds(found, recorded):
    """Whether every recorded value is there. Later formats add keys."""
    if isinstance(recorded, dict):
        return all(key == "format_version" or holds(found[key], value) for key, value in recorded.items())
    if isinstance(recorded, list):
        return len(found) == len(recorded) and all(map(holds, found, recorded, strict=True))
    return found == recorded


@pytest.mark.parametrize("exported", EXPORTS, ids=["corrected", "with k"])
def test_an_export_opens_whole(exported, database):
    RunStore().add(Run.from_dict(exported))
    run = RunStore().get(exported["id"])
    RunStore().delete(run.id)
    assert holds(run.to_dict(), exported)
    assert Run.from_dict(json.loads(json.dumps(run.to_dict()))) == run


def test_a_home_opens_whole_and_its_runs_can_be_changed(tmp_path):
    with tarfile.open(Path(__file__).with_name("home-format-1.tar.xz")) as archive:
        archive.extractall(tmp_path / "home", filter="tar")
    with Database(tmp_path / "home") as database:
        store, id = RunStore(database), EXPORTS[0]["id"]
        assert all(holds(store.get(exported["id"]).to_dict(), exported) for exported in EXPORTS)
        assert Network.open(database).concept("nba").title == "National Basketball Association"
        assert "your corrections" in explain(id, "panther", "creed", database=database)["reason"]
        assert database.read("MATCH (run:Run) RETURN max(run.format_version) AS it") == [{"it": 1}]

        before = store.get(id)
        moved = correct(id, corrections.move, "lecture", "e2", database=database).run
        assert store.get(id) == moved and moved.entity("e1").label == "Número 23"
        assert database.read("MATCH (r:Run {id: $id}) RETURN r.format_version AS it", id=id) == [{"it": RUN_FORMAT}]
        undone = correct(id, corrections.forget, 4, database=database).run
        assert [(e.id, e.label, e.documents, e.profile) for e in store.get(id).entities] == [
            (e.id, e.label, e.documents, e.profile) for e in before.entities
        ]
        larger = assign(undone, {"id": "again", "text": before.observations[0].text}, database=database)
        assert store.get(id) == larger
        assert {before.observations[0].id, "again"} < set(larger.placements()["again"][0][0].documents)
        recut = correct(id, corrections.recut, database=database).run
        assert [e.documents for e in recut.entities] == [e.documents for e in larger.entities]
        store.delete(EXPORTS[1]["id"])
        assert database.read("MATCH (o:Observation) RETURN count(o) AS it") == [{"it": 14}]
