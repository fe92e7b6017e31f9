"""Loads and reloads, and accidents during them."""

import shutil
import signal
import subprocess
import sys

import pytest
from wikis import snapshot, spawn, write_dump

from namesakes.cli.demo import DEMO_WIKI
from namesakes.disambig import cluster
from namesakes.graph.errors import ConflictError, DumpError, FormatVersionError, NamesakesError
from namesakes.graph.install import installation
from namesakes.graph.network.network import Network
from namesakes.graph.runs.store import RunStore
from namesakes.graph.server.database import Database
from namesakes.loader.loading import load

OTHER_PAGES = {"Basketball": 'A "game", with [[Hoop]]s \\ nets.', "Hoop": "Part of [[basketball]].", "Net": ""}
ANNOTATE = """
MATCH (run:Run)-[:FOUND]->(e)<-[tie:REFERS_TO]-(o) WITH * LIMIT 1 MATCH (c:Concept:Namesakes {title: '1998'})
SET run.note = 1, e.note = 2, tie.note = 3, o.note = 4, e:Checked CREATE (e)-[:SAME_AS {note: 5}]->(c)"""
NOTES = """
MATCH (run:Run)-[:FOUND]->(e:Checked)<-[tie:REFERS_TO {note: 3}]-(o) MATCH (e)-[:SAME_AS {note: 5}]->(c:Concept)
RETURN run.note, e.note, o.note, c.title"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture(scope="module")
def other_dump(tmp_path_factory):
    return write_dump(tmp_path_factory.mktemp("dump") / "other.xml", OTHER_PAGES)


@pytest.fixture(scope="module")
def loaded_home(tmp_path_factory, demo_documents):
    with Database(tmp_path_factory.mktemp("reloaded")) as database:
        load(DEMO_WIKI, database)
        yield database, cluster(demo_documents, method="ws", database=database)[0]
        database.home.stop()


@pytest.fixture
def managed(loaded_home, monkeypatch):
    monkeypatch.setenv("NAMESAKES_HOME", str(loaded_home[0].home.folder))
    return loaded_home


def mentioned(database):
    return {row["title"] for row in database.read("MATCH ()-[:MENTIONS]->(c) RETURN c.title AS title")}


def assert_whole(database, run):
    network = Network.open(database)
    assert network.info.wiki == "demowiki"
    assert network.relatedness("NBA", "Chicago Bulls", cache=False) > 0.5
    assert RunStore(database).get(run.id).to_dict() == run.to_dict()


def struck(target, signal_name):
    """Code that sends its own process a signal as soon as `target` has done its work."""
    module, attribute = target.split(":")
    return f"""
import os, signal, time
signal.signal(signal.SIGINT, signal.default_int_handler)
import namesakes.{module} as module
real = module.{attribute}
def striking(*arguments, **options):
    real(*arguments, **options)
    os.kill(os.getpid(), signal.{signal_name})
    time.sleep(60)
module.{attribute} = striking"""


def test_bolt_and_bulk_import_give_the_same_graph(demo_database, existing):
    load(DEMO_WIKI, existing)
    assert snapshot(existing) == snapshot(demo_database)
    assert existing.read("MATCH (n) WHERE size(labels(n)) <> 2 OR n:NamesakesLoad RETURN n") == []


def test_refused_loads_leave_the_network(managed, other_dump, tmp_path):
    database, run = managed
    with pytest.raises(ConflictError, match="--replace"):
        load(other_dump, database)
    cut = tmp_path / "cut.xml"
    cut.write_bytes(other_dump.read_bytes()[:-40])
    for bad in (cut, write_dump(tmp_path / "empty.xml", {}), DEMO_WIKI.with_name("documents.jsonl")):
        with pytest.raises(DumpError):
            load(bad, database, replace=True)
    database.write("CREATE (:Note)")
    with pytest.raises(ConflictError, match="--discard-own-data"):
        load(other_dump, database, replace=True)
    database.write("MATCH (n:Note) DELETE n")
    assert_whole(database, run)


def test_a_second_load_is_refused_at_once(managed, other_dump):
    with managed[0].home.lock("load"):
        assert "Another load is running" in spawn("load", other_dump, "--replace").communicate()[1]


@posix_only
@pytest.mark.parametrize(
    ("target", "signal_name"),
    [
        ("loader.loading:extract", "SIGKILL"),
        ("graph.server.java:launch", "SIGKILL"),
        ("graph.install.installation:bulk_import", "SIGINT"),
        ("graph.install.installation:create_indexes", "SIGINT"),
        ("graph.runs.store:RunStore.copy_to", "SIGKILL"),
    ],
)
def test_an_interrupted_load_loses_nothing(target, signal_name, managed, other_dump):
    command = spawn("load", other_dump, "--replace", code=struck(target, signal_name))
    assert "Traceback" not in command.communicate()[1]
    assert command.returncode == (130 if signal_name == "SIGINT" else -signal.SIGKILL)
    assert_whole(*managed)


@posix_only
def test_a_disk_that_takes_no_more_loses_nothing(managed, other_dump):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))"
    command = spawn("load", other_dump, "--replace", code=limit)
    message = command.communicate()[1]
    assert command.returncode == 1
    assert "Error: " in message
    assert "Traceback" not in message
    assert_whole(*managed)


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=900m", "tmpfs", disk]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a small disk")
    yield disk
    Database(disk / "home").home.stop()
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_disk_that_fills_up_midway_loses_nothing(small_disk, other_dump, demo_documents, monkeypatch):
    database = Database(small_disk / "home")
    load(DEMO_WIKI, database)
    [run] = cluster(demo_documents, method="ws", database=database)
    real_import = installation.bulk_import

    def import_then_fill(*arguments):
        real_import(*arguments)
        with (small_disk / "filler").open("wb", buffering=0) as filler:
            filler.write(bytes(shutil.disk_usage(small_disk).free - 20_000))

    monkeypatch.setattr(installation, "bulk_import", import_then_fill)
    with pytest.raises(NamesakesError, match="is full"):
        load(other_dump, database, replace=True)
    assert_whole(database, run)
    database.home.stop()
    with (small_disk / "more").open("wb", buffering=0) as filler:
        filler.write(bytes(shutil.disk_usage(small_disk).free))
    with pytest.raises(NamesakesError, match="is full"):
        database.home.start()


def test_too_little_disk_is_refused_first(managed, namesakes, tmp_path):
    huge = tmp_path / "huge.xml"
    with huge.open("wb") as sparse:
        sparse.write(DEMO_WIKI.read_bytes())
        sparse.truncate(8 << 40)
    assert "GB is free" in namesakes("load", huge, "--replace").err
    huge.unlink()


@posix_only
def test_a_reload_keeps_runs_whole_and_cleans_up(managed, other_dump):
    database, run = managed
    titles = mentioned(database)
    database.write(ANNOTATE)
    notes = database.read(NOTES)
    switched = struck("graph.server.home:Home.switch_to", "SIGKILL")
    assert spawn("load", other_dump, "--replace", code=switched).wait() == -signal.SIGKILL
    assert Network.open(database).concept("Basketball").summary == 'A "game", with Hoops \\ nets.'
    assert RunStore(database).get(run.id).to_dict() == run.to_dict()
    assert mentioned(database) == {"Basketball"}
    (database.home.folder / "home.json").unlink()
    load(DEMO_WIKI, database, replace=True)
    assert_whole(database, run)
    assert database.read(NOTES) == notes != []
    assert mentioned(database) == titles
    assert len(list((database.home.folder / "stores").iterdir())) == 1


@posix_only
def test_an_existing_server_keeps_its_own_data_and_the_runs(existing, other_dump, demo_documents):
    existing.write("CREATE (:Concept {title: 'Basketball', id: 7})-[:LINKS_TO]->(:Category)<-[:FOUND]-(:Run)")
    own = "MATCH (n) WHERE NOT n:Namesakes RETURN labels(n), properties(n), COUNT { (n)--() } ORDER BY labels(n)"
    before = existing.read(own)
    load(DEMO_WIKI, existing)
    [run] = cluster(demo_documents, method="ws", database=existing)
    titles = mentioned(existing)
    existing.write(ANNOTATE)
    notes = existing.read(NOTES)

    staged = struck("graph.install.installation:stage", "SIGKILL")
    assert spawn("load", other_dump, "--replace", code=staged).wait() == -signal.SIGKILL
    assert_whole(existing, run)
    with pytest.raises(ConflictError, match="Another load"):
        elsewhere = Database(existing.home.folder / "other", uri=existing.uri, password=existing.password)
        load(other_dump, elsewhere, replace=True)

    load(other_dump, existing, replace=True)
    assert mentioned(existing) == {"Basketball"}
    assert Network.open(existing).info.concepts == len(OTHER_PAGES)
    load(DEMO_WIKI, existing, replace=True)
    assert_whole(existing, run)
    assert mentioned(existing) == titles
    assert [summary.id for summary in RunStore(existing).summaries()] == [run.id]
    assert existing.read(own) == before
    assert existing.read(NOTES) == notes != []

    existing.write("MATCH (c:Concept:Namesakes {title: 'Film'}) CREATE (:Note)-[:MENTIONS]->(c)")
    with pytest.raises(ConflictError, match="--discard-own-data"):
        load(other_dump, existing, replace=True)


@posix_only
def test_a_swap_that_was_killed_is_finished_by_the_next_command(existing, other_dump, demo_documents):
    load(DEMO_WIKI, existing)
    [run] = cluster(demo_documents, method="ws", database=existing)
    halfway = struck("graph.network.swapping:NetworkSwap._retire_network", "SIGKILL")
    assert spawn("load", other_dump, "--replace", code=halfway).wait() == -signal.SIGKILL
    assert Network.open(existing).info.concepts == len(OTHER_PAGES)
    assert RunStore(existing).get(run.id).to_dict() == run.to_dict()
    with pytest.raises(ConflictError, match="--replace"):
        load(other_dump, existing)
    assert mentioned(existing) == {"Basketball"}


def test_a_network_of_a_newer_format_is_refused(existing, other_dump):
    load(other_dump, existing)
    existing.write("MATCH (network:Network) SET network.format_version = 2")
    before = snapshot(existing)
    for attempt in (lambda: Network.open(existing), lambda: load(DEMO_WIKI, existing, replace=True)):
        with pytest.raises(FormatVersionError):
            attempt()
    assert snapshot(existing) == before
