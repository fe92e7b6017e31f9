"""What a home does when its files are lost, and the files and limits around it. No server is needed."""

import json
import shutil
import subprocess
import sys
from pathlib import PureWindowsPath

import platformdirs
import platformdirs.windows
import pytest

from namesakes.graph.errors import ServerError
from namesakes.graph.install.tables import connect_duckdb
from namesakes.graph.server.home import Home
from namesakes.graph.support import files, machine

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")


def add_store(home, name, scrap=False):
    store = home.store(name)
    (store.folder / "data").mkdir(parents=True)
    (store.folder / "conf").mkdir()
    if scrap:
        store.scrap_mark.touch()
    return store


def name_store(home, name):
    (home.folder / "home.json").write_text(json.dumps({"store": name, "has_network": True, "format_version": 1}))


def names_in(home):
    return [store.folder.name for store in home.stores()]


@pytest.mark.parametrize("record", ["lost", "damaged", "gone", "replaced"])
def test_the_only_whole_store_is_found_again(record):
    home = Home()
    add_store(home, "kept")
    add_store(home, "replaced", scrap=True)
    if record == "damaged":
        (home.folder / "home.json").write_text('{"sto')
    elif record != "lost":
        name_store(home, record)
    home.drop_scrap()
    assert [home.state().store] == names_in(home) == ["kept"]


def test_a_store_is_never_deleted_for_being_unnamed(namesakes, tmp_path):
    home = Home()
    add_store(home, "one")
    add_store(home, "two")
    assert "one and two" in namesakes("load", tmp_path / "bad.xml").err
    name_store(home, "one")
    home.drop_scrap()
    assert names_in(home) == ["one", "two"]
    shutil.rmtree(home.folder / "stores")
    with pytest.raises(ServerError, match="is missing"):
        home.state()


def test_stop_ends_every_server_of_the_home_even_after_a_move_and_none_of_a_copy(tmp_path):
    home = Home(tmp_path / "first")
    stores = [add_store(home, "current"), add_store(home, "unfinished", scrap=True)]
    wait = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    started = [subprocess.Popen([*wait, f"-Dnamesakes.store={s.folder}"], stdin=subprocess.PIPE) for s in stores]
    assert not Home(shutil.copytree(home.folder, tmp_path / "copy")).stop()
    assert Home(home.folder.rename(tmp_path / "moved")).stop()
    assert all(process.wait(5) for process in started)


@posix_only
@pytest.mark.parametrize(("old", "asked", "new"), [(0o600, 0o666, 0o600), (0o664, 0o666, 0o664), (0o644, 0o600, 0o600)])
def test_a_replaced_file_is_no_more_readable_than_it_was(old, asked, new, tmp_path):
    path = tmp_path / "file"
    path.touch()
    path.chmod(old)
    with files.replacing(path, asked) as draft:
        draft.write_text("new")
        assert draft.stat().st_mode & 0o077 == 0
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", new)


def test_on_windows_downloads_are_kept_outside_the_home(monkeypatch):
    monkeypatch.delenv("NAMESAKES_HOME")
    monkeypatch.delenv("NAMESAKES_CACHE", raising=False)
    monkeypatch.setattr(platformdirs, "PlatformDirs", platformdirs.windows.Windows)
    monkeypatch.setattr(platformdirs.windows, "get_win_folder", lambda name: "/Local")
    cache, home = PureWindowsPath(files.download_cache()), PureWindowsPath(files.default_home())
    assert cache.is_relative_to("/Local")
    assert not cache.is_relative_to(home)


@pytest.mark.parametrize(
    ("groups", "limits"),
    [
        ("0::/pod/app", {"pod/app/memory.max": "max", "pod/memory.max": "1000\n"}),
        ("5:cpu:/docker/a\n4:memory:/docker/a", {"memory/memory.limit_in_bytes": "1000\n"}),
    ],
)
def test_a_containers_limit_is_the_memory(groups, limits, tmp_path, monkeypatch):
    for name, text in (limits | {"own": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(machine, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    assert machine.total_memory() == 1000


def test_duckdb_fetches_no_extension():
    with connect_duckdb() as database:
        settings = database.execute("SELECT value FROM duckdb_settings() WHERE name LIKE 'auto%_known_extensions'")
        assert settings.fetchall() == [("false",), ("false",)]
