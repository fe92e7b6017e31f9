import json
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from wikis import as_existing_server

from namesakes.graph.network.network import Network
from namesakes.graph.server.database import Database
from namesakes.graph.server.store import Store
from namesakes.graph.support.progress import log

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real data in ../shared/data")
    return folder


@pytest.fixture(autouse=True)
def own_environment(tmp_path, monkeypatch):
    """No test reaches the user's home or server by accident."""
    for key in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
        monkeypatch.delenv(key, raising=False)
    monkeypatch.setenv("NAMESAKES_HOME", str(tmp_path / "home"))
    yield
    for folder in (tmp_path / "home" / "stores").glob("*"):
        Store(folder).stop(at_once=True)


@pytest.fixture(scope="session")
def demo_database(tmp_path_factory):
    """A real managed Neo4j with the demo wiki. Tests may add runs, but leave the network alone."""
    from namesakes.cli.demo import DEMO_WIKI
    from namesakes.loader.loading import load

    with Database(tmp_path_factory.mktemp("homes") / "Zoë's home, démo") as database:
        try:
            load(DEMO_WIKI, database)
            yield database
        finally:
            database.home.stop()


@pytest.fixture
def database(demo_database, own_environment, monkeypatch):
    """`demo_database`, also as the default of commands and calls."""
    monkeypatch.setenv("NAMESAKES_HOME", str(demo_database.home.folder))
    return demo_database


@pytest.fixture
def network(database):
    return Network.open(database)


@pytest.fixture(scope="session")
def demo_documents():
    from namesakes.cli.demo import DEMO_DOCUMENTS
    from namesakes.disambig.readers import read_documents

    return read_documents(DEMO_DOCUMENTS)


@pytest.fixture
def namesakes(monkeypatch, capsys):
    """Runs a command in this process. The result has `code`, `out`, `err` and `json`."""
    from namesakes.cli.main import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["namesakes", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main()
        return Finished(ended.value.code, *capsys.readouterr())

    yield run
    log.handlers, log.propagate = [], True


@dataclass
class Finished:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture(scope="session")
def second_server(tmp_path_factory):
    with Database(tmp_path_factory.mktemp("second")) as managed:
        yield managed
        managed.home.stop()


@pytest.fixture
def existing(second_server, own_environment, tmp_path, monkeypatch):
    """An empty second server, reached through NEO4J_URI."""
    with as_existing_server(second_server, tmp_path / "home") as database:
        database.write("MATCH (n) DETACH DELETE n")
        monkeypatch.setenv("NEO4J_URI", database.uri)
        monkeypatch.setenv("NEO4J_USERNAME", database.username)
        monkeypatch.setenv("NEO4J_PASSWORD", database.password)
        yield database
