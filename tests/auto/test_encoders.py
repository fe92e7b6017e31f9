import http.server
import os
import subprocess
import sys
import threading

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from namesakes.cli.demo import DEMO_DOCUMENTS
from namesakes.disambig.document import Document
from namesakes.disambig.methods.auto.cases import text_clues
from namesakes.disambig.methods.auto.encoders.catalogue import ENGLISH, MULTILINGUAL, TOKENIZER, files_of
from namesakes.disambig.methods.auto.encoders.encoder import encoder_of
from namesakes.disambig.methods.auto.evidence.texts.meaning import MEANING_VIEWS
from namesakes.disambig.pile import Pile
from namesakes.graph.errors import DownloadError

pytestmark = pytest.mark.download

TEXTS = [
    "Ann Lee scored twice in the football final.",
    "The striker Ann Lee joined a soccer club.",
    "Ann Lee composed a symphony for orchestra.",
]


def read(texts):
    # Only a name that is no person's gets every view.
    pile = Pile("Lee", [Document(str(at), text) for at, text in enumerate(texts)])
    return text_clues(pile, ["en"] * len(pile), MEANING_VIEWS, ENGLISH, None).readings


@pytest.mark.parametrize("view", MEANING_VIEWS)
def test_each_view_of_meaning_puts_one_subject_together(view):
    football, soccer, music = (reading.vectors[view] for reading in read(TEXTS))
    assert football @ soccer > max(football @ music, soccer @ music)


@settings(max_examples=25)
@given(st.text(st.characters(exclude_categories=())))
@example("")
@example("sings \ud83d well \x00 [MASK]\x1c")
def test_any_text_gets_finite_vectors(text):
    readings = read([text, f"{text} Ann Lee {text}"])
    assert all(np.isfinite(reading.vectors[view]).all() for reading in readings for view in MEANING_VIEWS)


def test_the_quantised_model_puts_translations_together():
    english, german, bulgarian, other = encoder_of(MULTILINGUAL).embed(
        ["The dog sleeps in the garden", "Der Hund schläft im Garten", "Кучето спи в градината", "Taxes will rise"], 72
    )
    assert min(english @ german, english @ bulgarian) > 0.9
    assert english @ other < 0.2


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """Serves the English model on loopback, into an empty cache. `hub.spoilt` makes it serve other bytes."""
    source = files_of(ENGLISH, None)

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            server.headers.append(dict(self.headers))
            body = b"other" if server.spoilt else (source / self.path.partition(f"{ENGLISH.revision}/")[2]).read_bytes()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.headers, server.spoilt = [], False
        threading.Thread(target=server.serve_forever, daemon=True).start()
        template = f"http://127.0.0.1:{server.server_port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setenv("NAMESAKES_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("HF_TOKEN", "hf_secret")
        yield server
        server.shutdown()


def test_a_download_is_checked_sends_no_token_and_can_be_tried_again(hub, tmp_path):
    hub.spoilt = True
    with pytest.raises(DownloadError, match=r"checksum.*embedding_folder=FOLDER.*embeddings=false"):
        files_of(ENGLISH, None)
    assert not list(tmp_path.rglob(TOKENIZER))
    hub.spoilt = False
    assert (files_of(ENGLISH, None) / TOKENIZER).is_relative_to(tmp_path)
    assert len(hub.headers) == 3 and "hf_secret" not in str(hub.headers)


def test_a_run_that_cannot_get_its_model_stops(namesakes, monkeypatch, tmp_path):
    monkeypatch.setenv("NAMESAKES_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    encoder_of.cache_clear()
    finished = namesakes("cluster", DEMO_DOCUMENTS)
    assert (finished.code, finished.out) == (1, "") and "embeddings=false" in finished.err


_WATCHED = """
import atexit, sys, psutil
sys.addaudithook(lambda event, what: event in ("socket.connect", "socket.getaddrinfo") and print("OUTSIDE", what))
atexit.register(lambda: [print("OUTSIDE", one) for one in psutil.Process().net_connections()])
from namesakes.cli.main import main
main()
"""


def test_a_run_with_its_model_opens_no_connection_and_leaves_no_device_id(tmp_path):
    cache, user = files_of(ENGLISH, None).parents[1], tmp_path / "user"
    user.mkdir()
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("ORT_", "XDG_", "CI"))}
    environment |= {"HOME": str(user), "NAMESAKES_CACHE": str(cache)}
    command = [sys.executable, "-c", _WATCHED, "cluster", DEMO_DOCUMENTS]
    finished = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert "meaning" in finished.stderr and "OUTSIDE" not in finished.stdout
    assert list(user.rglob("*")) == []
