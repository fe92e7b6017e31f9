import csv
import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import psutil
import pytest
from serving import refused, succeeded

from namesakes.cli.demo import DEMO_DOCUMENTS
from namesakes.cli.service.jobs import MOST_WAITING
from namesakes.disambig.clustering import cluster
from namesakes.disambig.review import corrections
from namesakes.disambig.review.explanation import explain
from namesakes.graph.runs.model import Run
from namesakes.graph.runs.store import RunStore

TEXTS = ["Jordan of the Chicago Bulls plays basketball.", "Jordan teaches machine learning and statistics."]
ENDLESS = {"documents": TEXTS * 2, "name": "Jordan", "method": "lda", "k": 2, "options": {"sweeps": 10**6}}


def groups(view):
    return {frozenset(entity["documents"]) for entity in view["entities"]}


def entity_of(view, document):
    return next(entity for entity in view["entities"] if document in entity["documents"])


def test_an_upload_gives_the_same_run_as_the_library(api, demo_run):
    files = {"files": ("documents.jsonl", DEMO_DOCUMENTS.read_bytes())}
    job = api.ended(succeeded(api.post("cluster", data={"method": "ws", "k": "3", "name": ""}, files=files)))
    [made] = job["runs"]
    assert groups(api.ask(f"runs/{made['id']}")) == {frozenset(entity.documents) for entity in demo_run.entities}
    assert made in api.ask("runs")["items"]
    assert job in api.ask("jobs")["items"]


def test_an_archive_with_a_damaged_file_warns_and_keeps_every_document(api):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", TEXTS[0])
        archive.writestr("b.pdf", "%PDF-1.7 cut short")
    fields = {"name": "Jordan", "method": "bow"}
    job = api.ended(succeeded(api.post("cluster", data=fields, files={"files": ("all.zip", packed.getvalue())})))
    assert job["runs"][0]["documents"] == 2
    assert len(job["warnings"]) == 1 and "b.pdf" in job["warnings"][0]


def test_uploads_are_read_as_the_command_reads_the_same_files(api, namesakes, tmp_path):
    table = b"text\nJordan plays.\n"
    contents = {
        "a.csv": table,
        "b.csv": table,
        "page.html": b"<p>Jordan",
        "menu.js": b"go()",
        "sums.csv": b"x,y\n1,2\n",
    }
    (folder := tmp_path / "saved").mkdir()
    for name, data in contents.items():
        (folder / name).write_bytes(data)
    [printed] = namesakes("cluster", folder, "--name", "Jordan", "--method", "bow", "--format", "json").json
    files = [("files", (f"saved/{name}", data)) for name, data in contents.items()]
    job = api.ended(succeeded(api.post("cluster", data={"name": "Jordan", "method": "bow"}, files=files)))
    served = api.ask(f"runs/{job['runs'][0]['id']}")
    assert [document["id"] for document in served["documents"]] == [document["id"] for document in printed["documents"]]
    assert not any("--" in warning for warning in job["warnings"])


def test_a_picture_alone_makes_no_run(api):
    files = {"files": ("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(100))}
    job = api.ended(succeeded(api.post("cluster", data={"name": "Jordan", "method": "bow"}, files=files)))
    assert (job["status"], job["runs"]) == ("failed", [])


def test_several_names_make_several_runs(api):
    documents = [{"id": "1", "name": name, "Story": TEXTS[0]} for name in ("Jordan", "Bulls")]
    job = api.ended(api.send_json("cluster", documents=documents, method="bow", columns={"text": "Story"}))
    assert [run["name"] for run in job["runs"]] == ["Jordan", "Bulls"]


@pytest.mark.parametrize(
    "change",
    [
        {"method": "my_module:Method"},
        {"options": {"model": "model.json"}},
        {"options": {"embedding_folder": 1}},
        {"scheduler": "here"},
        {"k": 2, "threshold": 0.5},
        {"documents": []},
        {"documents": "pages.txt"},
    ],
)
def test_a_request_names_no_code_or_file_and_is_checked_at_once(api, change):
    refused(api.post("cluster", json={"documents": TEXTS, "name": "Jordan"} | change), 400)


def test_a_text_that_spells_a_path_stays_text(api, tmp_path):
    (file := tmp_path / "private.txt").write_text("Chicago Bulls")
    run = api.clustered(documents=[str(file)], name="Jordan", method="bow")
    assert api.ask(f"runs/{run}/documents")["items"][0]["text"] == str(file)


def test_a_failed_job_says_why(api):
    job = api.ended(api.send_json("cluster", documents=TEXTS, method="bow"))
    assert (job["status"], job["error"]["code"]) == ("failed", "bad_input")
    assert "name" in job["error"]["message"]


def test_the_queue_is_bounded_and_jobs_can_be_cancelled(api):
    runs = api.ask("health")["runs"]
    first = api.job_when(api.send_json("cluster", **ENDLESS), lambda job: job["status"] == "running")
    waiting = [api.send_json("cluster", **ENDLESS) for _ in range(MOST_WAITING)]
    assert refused(api.post("cluster", json=ENDLESS), 429)["code"] == "busy"
    assert api.ask("search", q="basket")["items"]
    assert [succeeded(api.delete(f"jobs/{job['id']}"))["status"] for job in waiting] == ["cancelled"] * MOST_WAITING
    assert api.ended(succeeded(api.delete(f"jobs/{first['id']}")))["status"] == "cancelled"
    assert api.ask("health")["runs"] == runs


def test_a_worker_that_dies_fails_only_its_own_job(api):
    job = api.job_when(api.send_json("cluster", **ENDLESS), lambda job: job["status"] == "running")
    service = psutil.Process(api.process.pid)
    [worker] = [child for child in service.children() if child.nice() > service.nice()]
    worker.kill()
    assert "died" in api.ended(job)["error"]["message"]
    api.clustered(documents=TEXTS, name="Jordan", method="bow")


def test_assign(api, run):
    new = {"id": "new", "text": "Michael Jordan and Scottie Pippen won the NBA Finals for the Chicago Bulls."}
    assert len(api.ask(f"runs/{run.id}")["documents"]) == 12
    assert api.ended(api.send_json(f"runs/{run.id}/assign", documents=[new]))["status"] == "done"
    assert "finals" in entity_of(api.ask(f"runs/{run.id}"), "new")["documents"]
    refused(api.post("runs/none/assign", json={"documents": [new]}), 404)


def test_explain(api, run, database):
    assert api.ask(f"runs/{run.id}/explain", a="finals", b="mvp") == explain(run, "finals", "mvp", database=database)
    refused(api.get(f"runs/{run.id}/explain?a=finals&b=none"), 404)


def test_corrections_are_saved_and_an_outdated_one_is_refused(api, run, database):
    path = f"runs/{run.id}/corrections"
    changed = api.send_json(path, action="split", documents=["finals"], revision=run.revision)["run"]
    assert {"finals"} in groups(changed)
    assert changed == api.ask(f"runs/{run.id}")
    assert RunStore(database).get(run.id).corrections
    refused(api.post(path, json={"action": "recut", "threshold": 0.1, "revision": run.revision}), 409)
    refused(api.post(path, json={"action": "correct"}), 400)
    refused(api.post(path, json={"action": "move", "document": "finals", "entity": "none"}), 404)


def test_corrections_that_are_sent_together_apply_in_turn(api, run):
    renames = [{"action": "rename", "entity": "e1", "label": f"Label {number}"} for number in range(6)]
    with ThreadPoolExecutor(len(renames)) as pool:
        list(pool.map(lambda change: api.send_json(f"runs/{run.id}/corrections", **change), renames))
    assert len(api.ask(f"runs/{run.id}")["corrections"]) == len(renames)


def test_changes_by_another_process_show_at_once(api, run, database):
    api.ask(f"runs/{run.id}")
    api.ask("runs/last")
    [newest] = cluster(TEXTS, "Jordan", "bow", database=database)
    assert api.ask("runs/last")["id"] == newest.id
    corrections.correct(run.id, corrections.rename, "e1", "Renamed", database=database)
    assert api.ask(f"runs/{run.id}")["entities"][0]["label"] == "Renamed"
    RunStore(database).delete(run.id)
    refused(api.get(f"runs/{run.id}"), 404)


def test_exports(api, run):
    def exported(format):
        response = api.get(f"runs/{run.id}/export", params={"format": format})
        assert response.headers["content-disposition"].startswith("attachment; filename*=UTF-8''Michael-Jordan-")
        return response

    assert Run.from_dict(exported("json").json()).observations == run.observations
    assert [row["id"] for row in csv.DictReader(io.StringIO(exported("csv").text))] == [o.id for o in run.observations]
    assert nx.read_graphml(io.BytesIO(exported("graphml").content)).has_edge("Observation:finals", "Concept:NBA Finals")
    assert zipfile.is_zipfile(io.BytesIO(exported("xlsx").content))
    assert "<entity" in exported("weps").text
