import os
import secrets
import shutil
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from serving import serving

from namesakes.cli.output.report import write_report
from namesakes.disambig.clustering import cluster
from namesakes.graph.runs.store import RunStore
from namesakes.graph.status import server_status


@pytest.fixture(scope="session")
def api(demo_database, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("service"), NAMESAKES_HOME=str(demo_database.home.folder)) as served:
        yield served


@pytest.fixture(scope="session")
def token():
    return secrets.token_urlsafe()


@pytest.fixture(scope="session")
def locked_api(demo_database, tmp_path_factory, token):
    """With a token, and on the same Neo4j as an existing server."""
    folder = tmp_path_factory.mktemp("locked")
    server = {"NEO4J_URI": server_status(demo_database)["uri"], "NEO4J_PASSWORD": demo_database.home.password()}
    with serving(folder, NAMESAKES_HOME=str(folder), NAMESAKES_TOKEN=token, **server) as served:
        yield served


@pytest.fixture(scope="session")
def demo_run(demo_database, demo_documents):
    return cluster(demo_documents, method="ws", k=3, database=demo_database, save=False)[0]


@pytest.fixture
def run(demo_run, demo_database):
    """A saved copy of the demo's run, free to be changed."""
    copy = replace(demo_run, id=secrets.token_hex(6))
    RunStore(demo_database).save(copy)
    return copy


@pytest.fixture
def other_site():
    """A web server of the test's own, with its `address` and the paths that were `requested`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requested.append(self.path)
            self.send_response(200)
            self.send_header("content-type", "text/html")
            self.end_headers()
            self.wfile.write(b"one,two\n")

        def log_message(self, *message):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requested, server.address = [], f"http://127.0.0.1:{server.server_port}/"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


# Playwright keeps an event loop running in this thread, so it is not left to other modules' tests.
@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(chromium):
    """It fails the test on a script error, a breach of the content policy, or a request to another origin."""
    faults, origins = [], set()
    with chromium.new_context(viewport={"width": 1280, "height": 800}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        context.on("request", lambda request: origins.add(tuple(request.url.split("/")[:3])))
        yield page
    assert not faults
    assert len(origins) == 1, origins


@pytest.fixture
def signed_in(page, api):
    script = f"if (location.protocol === 'http:') localStorage['namesakes-token'] = '{api.token}'"
    page.add_init_script(script)


@pytest.fixture
def visit(page, api, signed_in):
    return lambda place: page.goto(f"{api.address}#/{place}")


@pytest.fixture
def report(tmp_path, database):
    def write(*runs):
        with (path := tmp_path / "report.html").open("w", encoding="utf-8") as stream:
            write_report(runs, stream)
        return path.as_uri()

    return write
