import json
import os
import socket
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest
from wikis import spawn

from namesakes.graph.errors import DownloadError, ServerError
from namesakes.graph.server import jars
from namesakes.graph.server.database import Database


def unused_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def servers_of(home):
    return [
        p for p in psutil.process_iter(["cmdline"]) if f"--home-dir={home.folder}" in " ".join(p.info["cmdline"] or ())
    ]


def test_the_life_of_a_managed_server(namesakes):
    assert namesakes("db", "status", "--format", "json").json["running"] is False
    commands = [spawn("db", "start", "--format", "json") for _ in range(2)]
    first, second = (json.loads(command.communicate()[0]) for command in commands)
    database = Database()
    [process] = servers_of(database.home)
    assert first["pid"] == second["pid"] == process.pid
    assert first["neo4j"] == f"{jars.NEO4J_VERSION} community"

    listening = [c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
    assert [address.ip.removeprefix("::ffff:") for address in listening] == ["127.0.0.1"]
    assert process.net_connections("udp") == []
    reporting = ".*(usage_report|telemetry|fleet.*enabled).*"
    settings = database.read("SHOW SETTINGS YIELD name, value WHERE name =~ $reporting", reporting=reporting)
    assert [row["value"] for row in settings] == ["false"] * 5
    assert database.home.password() not in json.dumps(first)
    if sys.platform != "win32":
        assert database.home.password_file.stat().st_mode & 0o077 == 0
    with pytest.raises(ServerError, match="password"):
        Database(uri=first["uri"], password="neo4j").read("RETURN 1")

    # Killed: its record and locks stay behind, and something else takes its port.
    database.write("CREATE (:Note {text: 'kept'})")
    database.close()
    process.kill()
    while database.home.running() or socket.socket().connect_ex(("127.0.0.1", listening[0].port)) == 0:
        pass
    with socket.create_server(("127.0.0.1", listening[0].port)):
        assert database.read("MATCH (n:Note) RETURN n.text AS text") == [{"text": "kept"}]

    assert "has stopped" in namesakes("db", "stop").err
    assert servers_of(database.home) == []
    assert "not running" in namesakes("db", "stop").err


def test_a_wrong_password_is_named(existing, namesakes, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "not the password")
    finished = namesakes("runs", "list")
    assert finished.code == 1
    assert "NEO4J_PASSWORD" in finished.err


@pytest.mark.parametrize("uri", ["bolt://127.0.0.1:{}", "neo4j://127.0.0.1:{}", "http://127.0.0.1:{}", "nonsense"])
def test_an_unreachable_server_is_named(uri, namesakes, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", uri.format(unused_port()))
    finished = namesakes("relate", "A", "B")
    assert finished.code == 1
    assert "NEO4J_URI" in finished.err


def test_no_network_on_first_use(namesakes, tmp_path, monkeypatch):
    monkeypatch.setenv("NAMESAKES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NAMESAKES_MAVEN_URL", f"http://127.0.0.1:{unused_port()}")
    finished = namesakes("db", "start")
    assert finished.code == 1
    assert "Connect and try again" in finished.err


def test_a_damaged_jar_is_fetched_again_and_a_wrong_one_refused(tmp_path, monkeypatch):
    genuine = jars.ensure_jars()
    monkeypatch.setenv("NAMESAKES_CACHE", str(tmp_path / "cache"))
    victim, *others = jars.listed_jars()
    jars.jar_folder().mkdir(parents=True)
    for jar in others:
        os.symlink(genuine / jar.name, jars.jar_folder() / jar.name)
    (jars.jar_folder() / victim.name).write_bytes(b"damaged")
    served = tmp_path / "mirror" / victim.location
    served.parent.mkdir(parents=True)
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    ) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        monkeypatch.setenv("NAMESAKES_MAVEN_URL", f"http://127.0.0.1:{mirror.server_port}")
        served.write_bytes(b"something else")
        with pytest.raises(DownloadError, match="checksum"):
            jars.ensure_jars()
        served.write_bytes((genuine / victim.name).read_bytes())
        assert (jars.ensure_jars() / victim.name).read_bytes() == served.read_bytes()
        mirror.shutdown()


def test_a_home_of_a_newer_format_is_refused_unchanged(namesakes, tmp_path):
    state = tmp_path / "home" / "home.json"
    state.parent.mkdir()
    state.write_text('{"format_version": 2, "layout": "unknown"}')
    (tmp_path / "home" / "stores" / "newer").mkdir(parents=True)
    for command in (["runs", "list"], ["db", "start"], ["load", state, "--replace"]):
        assert "Upgrade Namesakes" in namesakes(*command).err
    assert json.loads(state.read_text())["format_version"] == 2
    assert (tmp_path / "home" / "stores" / "newer").is_dir()
