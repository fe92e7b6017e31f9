import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest
from filelock import FileLock

from namesakes.graph.errors import ConflictError, DownloadError, InputError, LimitError
from namesakes.loader.loading import load
from namesakes.loader.sources.finding import find_dumps

EXPORTS = "/other/mediawiki_content_current/simplewiki"
BODY = bytes(range(256)) * 2000


class Mirror(BaseHTTPRequestHandler):
    """Serves `server.files` with folder listings and ranges. `server.faults` spoil the next downloads."""

    def do_GET(self):
        files, path = self.server.files, self.path
        inside = {name.removeprefix(path).split("/")[0] for name in files if name.startswith(path)}
        listing = "".join(f'<a href="{name}/">{name}/</a>' for name in inside).encode()
        body = files.get(path, listing)
        is_download = self.command == "GET" and path.endswith(".bz2")
        fault = self.server.faults.pop(0) if is_download and self.server.faults else None
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        if is_download:
            self.server.downloads.append((start, self.headers["User-Agent"]))
        usual = 429 if fault == "busy" else 404 if not body and path not in files else 206 if start else 200
        self.send_response(self.server.statuses.get(path, usual))
        self.send_header("Retry-After", "0")
        self.send_header("Content-Length", str(len(body) - start))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[start : start + 200_000] if fault == "cut" else body[start:])

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.files, server.faults, server.downloads, server.statuses = {}, [], [], {}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("NAMESAKES_DUMPS_URL", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("NAMESAKES_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.chdir(tmp_path)
        yield server
        server.shutdown()


def publish_export(mirror, date, complete=True):
    folder = f"{EXPORTS}/{date}/xml/bzip2"
    names = [f"simplewiki-{date}-{pages}.xml.bz2" for pages in ("p1p9", "p10p20")]
    mirror.files |= {f"{folder}/{name}": BODY for name in names}
    if complete:
        sums = "".join(f"{hashlib.sha256(BODY).hexdigest()}  {name}\n" for name in names)
        mirror.files[f"{folder}/SHA256SUMS"] = sums.encode()
    return names


def publish_older(mirror, date, status="done", size=None):
    name, index = (f"simplewiki-{date}-pages-articles-multistream{end}.bz2" for end in (".xml", "-index.txt"))
    entry = {"size": size or len(BODY), "sha1": hashlib.sha1(BODY).hexdigest()}
    properties = f"simplewiki-{date}-page_props.sql.gz"
    jobs = {
        "articlesmultistreamdump": {"status": status, "files": {name: entry, index: entry}},
        "pagepropstable": {"status": status, "files": {properties: entry}},
    }
    mirror.files[f"/simplewiki/{date}/dumpstatus.json"] = json.dumps({"jobs": jobs}).encode()
    mirror.files |= {f"/simplewiki/{date}/{file}": BODY for file in (name, properties)}
    return [name]


def downloaded(**options):
    paths = find_dumps(["simplewiki"], **options)
    assert all(path.read_bytes() == BODY for path in paths)
    return [path.name for path in paths]


def test_a_complete_dump_of_either_kind_is_taken(mirror):
    september = publish_export(mirror, "2026-09-01")
    publish_export(mirror, "2026-10-01", complete=False)
    publish_older(mirror, "20261001", "in-progress")
    assert downloaded() == september
    later = publish_older(mirror, "20260920")
    assert downloaded() == later
    assert downloaded(date="20260901") == downloaded(date="2026-09-01") == september
    with pytest.raises(DownloadError, match=r"no complete dump.*2026-09-20"):
        downloaded(date="2026-10-01")


def test_the_smaller_kind_is_taken_unless_it_is_old(mirror, tmp_path):
    export = publish_export(mirror, "2026-10-01")
    publish_older(mirror, "20260701")
    assert downloaded() == export
    older = publish_older(mirror, "20260920")
    assert downloaded() == older
    assert list(tmp_path.rglob("2026-09-20/*page_props.sql.gz"))


def test_an_unfinished_download_is_finished_and_is_no_dump_until_then(mirror, tmp_path):
    export = publish_export(mirror, "2026-10-01")
    first, second = find_dumps(["simplewiki"])
    second.unlink()
    with pytest.raises(InputError, match=f"lacks {second.name}"):
        find_dumps([first.parent])
    older = publish_older(mirror, "20261001")
    assert downloaded() == export
    assert len(mirror.downloads) == 3
    assert downloaded() == older
    assert find_dumps([first.parent]) == sorted([first, second])


@pytest.mark.parametrize("fault", ["no sha1", "", "{}", "<html>", 404, 410, 500, "file gone", "listing gone"])
def test_a_faulty_older_dump_gives_way_to_a_good_export(fault, mirror, monkeypatch):
    monkeypatch.setattr("urllib3.Retry.sleep", lambda *_: None)
    export = publish_export(mirror, "2026-10-01")
    (name,) = publish_older(mirror, "20261001")
    status = "/simplewiki/20261001/dumpstatus.json"
    gone = {"file gone": f"/simplewiki/20261001/{name}", "listing gone": "/simplewiki/"}
    if fault in gone:
        mirror.statuses[gone[fault]] = 410
    elif isinstance(fault, int):
        mirror.statuses[status] = fault
    else:
        mirror.files[status] = mirror.files[status].replace(b"sha1", b"x") if fault == "no sha1" else fault.encode()
    assert downloaded() == export


def test_a_refusal_asks_for_a_contact_and_any_contact_can_be_sent(mirror, monkeypatch):
    publish_older(mirror, "20260920")
    mirror.statuses["/simplewiki/"] = 403
    with pytest.raises(DownloadError, match=r"403.*NAMESAKES_CONTACT"):
        downloaded()
    mirror.statuses.clear()
    monkeypatch.setenv("NAMESAKES_CONTACT", "Łukasz <山田@example.org>\n")
    downloaded()
    assert "(Łukasz <山田@example.org>)" in unquote(mirror.downloads[0][1])


def test_a_load_that_would_not_fit_downloads_nothing(mirror, tmp_path):
    publish_older(mirror, "20260920", size=shutil.disk_usage(tmp_path).free // 4)
    with pytest.raises(LimitError, match="GB is free"):
        load("simplewiki")
    assert mirror.downloads == []


def test_a_download_resumes_backs_off_and_says_who_asks(mirror, monkeypatch):
    monkeypatch.setenv("NAMESAKES_CONTACT", "user@example.org")
    names = publish_older(mirror, "20260920")
    mirror.faults += ["cut", "busy", "cut"]
    assert downloaded() == names
    starts, agents = zip(*mirror.downloads, strict=True)
    assert 0 == starts[0] < starts[1] == starts[2] < starts[3]
    assert all("Namesakes" in agent and "user@example.org" in agent for agent in agents)


def test_a_kept_file_is_fetched_again_only_if_damaged(mirror):
    publish_older(mirror, "20260920")
    (path,) = find_dumps(["simplewiki"])
    downloaded()
    assert len(mirror.downloads) == 1
    path.write_bytes(b"damaged")
    downloaded()
    assert len(mirror.downloads) == 2


def test_a_wrong_checksum_leaves_nothing(mirror, tmp_path):
    (name,) = publish_older(mirror, "20260920")
    mirror.files[f"/simplewiki/20260920/{name}"] = BODY[::-1]
    with pytest.raises(DownloadError, match="checksum"):
        downloaded()
    assert not list(tmp_path.rglob("*.bz2*"))


def test_a_listed_name_stays_inside_the_cache(mirror):
    mirror.files[f"{EXPORTS}/2026-09-01/xml/bzip2/SHA256SUMS"] = b"0" * 64 + b"  ../a.xml.bz2\n"
    with pytest.raises(DownloadError, match="not a dump's name"):
        downloaded()


def test_other_refusals(mirror, tmp_path):
    with pytest.raises(DownloadError, match="no dumps of simplewiki"):
        downloaded()
    with pytest.raises(InputError, match="not a date"):
        downloaded(date="01/10/2026")
    publish_older(mirror, "20260920", size=1 << 60)
    with pytest.raises(LimitError, match="GB is free"):
        downloaded()
    with FileLock(tmp_path / "cache/dumps/simplewiki/.lock"), pytest.raises(ConflictError):
        downloaded()
    mirror.shutdown()
    mirror.server_close()
    with pytest.raises(DownloadError, match=r"cannot be reached.*Earlier downloads"):
        downloaded()


def test_files_beside_a_dump_are_left_out(mirror, tmp_path):
    wanted = ["a-multistream1.xml-p1p9.bz2", "b.XML", "c.xml.gz"]
    beside = "a-multistream-index1.txt-p1p9.bz2 SOURCE.md SHA256SUMS a-page_props.sql.gz a-stub-articles.xml.gz"
    folder = tmp_path / "simplewiki"
    folder.mkdir()
    for name in [*wanted, *beside.split(), "._b.XML", "c.xml.gz-rss.xml"]:
        (folder / name).touch()
    assert [path.name for path in find_dumps(["simplewiki"])] == wanted
    assert [path.name for path in find_dumps(sorted(folder.iterdir()))] == wanted
    (folder / "d.xml.bz2.part").touch()
    with pytest.raises(InputError, match="unfinished download"):
        find_dumps([folder])


@pytest.mark.parametrize(
    ("sources", "date", "cause"),
    [
        (["missing.xml"], None, "not a file"),
        (["."], None, "holds no dump"),
        (["."], "20260901", "with a wiki's name"),
        (["enwiki", "dewiki"], None, "one wiki"),
        ([], None, "No dump"),
    ],
)
def test_sources_that_name_no_dump(mirror, sources, date, cause):
    with pytest.raises(InputError, match=cause):
        find_dumps(sources, date=date)
