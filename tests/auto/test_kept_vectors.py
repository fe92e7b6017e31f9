import sqlite3
from contextlib import closing

import pytest

from namesakes.disambig import assign, cluster, explain
from namesakes.disambig.methods.auto.encoders.encoder import Encoder
from namesakes.graph import RunStore

pytestmark = pytest.mark.download


@pytest.fixture
def embedded(monkeypatch):
    """The passages that reach the language model."""
    passages, embed = [], Encoder.embed

    def watched(self, texts, most_tokens):
        passages.extend(texts)
        return embed(self, texts, most_tokens)

    monkeypatch.setattr(Encoder, "embed", watched)
    return passages


def kept_file(database):
    [file] = database.home.folder.glob("cache/**/vectors-1.sqlite")
    return file


def kept_runs(database):
    with closing(sqlite3.connect(kept_file(database))) as file:
        return {run for (run,) in file.execute("SELECT run FROM vectors")}


def test_a_saved_run_is_not_embedded_again_and_its_vectors_go_with_it(demo_documents, database, embedded):
    [run] = cluster(demo_documents)
    assert embedded and run.id in kept_runs(database) and kept_file(database).stat().st_mode & 0o077 == 0
    embedded.clear()
    explain(RunStore().get(run.id), "finals", "lecture")
    assert embedded == []
    assign(run.id, {"id": "new", "text": "Michael Jordan grows quinces."})
    assert embedded and all("quinces" in passage for passage in embedded)
    RunStore().delete(run.id)
    assert run.id not in kept_runs(database)


def test_damaged_vectors_are_worked_out_again(demo_documents, database, embedded):
    [run] = cluster(demo_documents)
    expected = explain(RunStore().get(run.id), "finals", "lecture")["similarity"]
    kept_file(database).write_bytes(b"damaged" * 1000)
    embedded.clear()
    assert explain(RunStore().get(run.id), "finals", "lecture")["similarity"] == pytest.approx(expected, abs=0.02)
    assert embedded
    RunStore().delete(run.id)
    [later] = cluster(demo_documents)
    assert kept_runs(database) == {later.id}
    RunStore().delete(later.id)
