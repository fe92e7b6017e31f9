import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from serving import serving

from namesakes.disambig.methods.auto.encoders.catalogue import ENGLISH, files_of
from namesakes.graph.status import server_status

TEXTS = ["Ann Lee sings opera in Milan.", "Ann Lee is a soprano.", "Ann Lee rows for Leeds."]


@pytest.fixture
def hub():
    """Serves the real model once it `has_model`, and stops half way through each file until it may `finish`."""
    folder = files_of(ENGLISH, None)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if not server.has_model:
                return self.send_error(404)
            data = (folder / self.path.partition(f"{ENGLISH.revision}/")[2]).read_bytes()
            self.send_response(200)
            self.send_header("content-length", str(len(data)))
            self.end_headers()
            self.wfile.write(data[: len(data) // 2])
            server.finish.wait()
            self.wfile.write(data[len(data) // 2 :])

        def log_message(self, *message):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.has_model, server.finish = False, threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.finish.set()
        server.shutdown()


@pytest.mark.download
def test_a_job_fails_without_its_model_and_the_next_one_downloads_it(hub, database, tmp_path):
    login = {"NEO4J_URI": server_status(database)["uri"], "NEO4J_PASSWORD": database.home.password()}
    places = {"NAMESAKES_HOME": str(tmp_path), "NAMESAKES_CACHE": str(tmp_path / "downloads")}
    with serving(tmp_path, HF_ENDPOINT=f"http://127.0.0.1:{hub.server_port}", **login, **places) as api:
        failed = api.ended(api.send_json("cluster", documents=TEXTS, name="Ann Lee"))
        assert (failed["status"], failed["runs"], failed["error"]["code"]) == ("failed", [], "download_failed")
        assert "try again" in failed["error"]["message"] and "--" not in failed["error"]["message"]

        hub.has_model = True
        job = api.send_json("cluster", documents=TEXTS, name="Ann Lee")
        job = api.job_when(job, lambda job: job["error"] or (job["progress"] or {}).get("unit") == "bytes")
        assert job["progress"]["description"].startswith("Downloading") and job["progress"]["total"] > 1e7
        hub.finish.set()
        [made] = api.ended(job)["runs"]
        assert api.ask(f"runs/{made['id']}")["model"]
