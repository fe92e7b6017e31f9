"""Each limit at its real value, in a process whose memory and processor time are capped."""

import gzip
import os
import subprocess
import sys
import zipfile

import pyarrow.parquet
import pytest
from document_files import docx, ods, warc_response, xlsx, zipped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")

CAPPED = """
import resource, sys
megabytes = int(sys.argv[2])
resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from namesakes.disambig.document import Document
from namesakes.disambig.readers import *
from namesakes.graph.errors import InputError
path = sys.argv[1]
try:
    print({job})
except InputError as error:
    print(type(error).__name__, error)
"""
MB = 1_000_000


def capped(path, megabytes=400, job="[d.problem or d.text[:9] for d in read_documents(path)][-3:]"):
    command = [sys.executable, "-c", CAPPED.format(job=job), path, str(megabytes)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout


def repeated(piece, times):
    return gzip.compress(piece) * times


def repacked(data, member, old, new, path):
    path.write_bytes(data)
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert old in members[member]
    path.write_bytes(zipped(members | {member: members[member].replace(old, new)}))
    return path


@pytest.mark.parametrize(
    ("filename", "make", "outcome"),
    [
        ("huge.txt.gz", lambda: repeated(b"a" * MB, 2000), "limit of 100 MB"),
        ("long.txt", lambda: b"word " * 2_000_001, "limit of 10,000,000 characters"),
        ("longest.txt", lambda: b"word " * 2_000_000, "word word"),
        ("tags.html", lambda: b"<br>" * 1_000_001, "limit of 1,000,000 tags"),
        ("open.html", lambda: b"<span>x</div>" * 400_000, "limit of 10,000 tags unclosed"),
        ("copied.html", lambda: b"".join(b"<p><b id=%d>x</p>" % at for at in range(50_000)), "x\\n\\nx"),
        ("deep.json", lambda: b"[" * MB, "nested too deeply"),
    ],
)
def test_a_document_past_a_limit_does_not_stop_the_rest(tmp_path, filename, make, outcome):
    (tmp_path / filename).write_bytes(make())
    (tmp_path / "z.txt").write_text("the rest")
    printed = capped(tmp_path)
    assert outcome in printed
    assert "the rest" in printed


def test_a_line_without_end(tmp_path):
    (tmp_path / "a.csv.gz").write_bytes(repeated(b"a" * MB, 2000))
    assert "LimitError A line is longer" in capped(tmp_path / "a.csv.gz", 600)


@pytest.mark.parametrize("kind", ["zip", "jsonl.gz", "warc", "parquet"])
def test_expansion(tmp_path, kind):
    path = tmp_path / f"a.{kind}"
    if kind == "zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for at in range(35):
                archive.writestr(f"{at}.txt", bytes(10 * MB))
    elif kind == "warc":
        headers = "Content-Type: text/plain\r\nContent-Encoding: gzip"
        page = gzip.compress(b"a" * MB)
        path.write_bytes(b"".join(warc_response(at, "urn:page", headers, page) for at in range(2000)))
        path.write_bytes(gzip.compress(path.read_bytes()))
    elif kind == "parquet":
        texts = pyarrow.DictionaryArray.from_arrays([0] * 100_000, ["a" * MB])
        pyarrow.parquet.write_table(pyarrow.table({"text": texts}), path, store_schema=False)
    else:
        path.write_bytes(repeated(b'{"text": "%s"}\n' % (b"a" * MB), 2000))
    job = "sum(1 for _ in iter_documents(path))"
    assert "unpacks to more than its limit" in capped(path, 1500 if kind == "parquet" else 400, job)


def test_a_workbook_with_one_far_cell(tmp_path):
    rows = [["text"], ["a"]]
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    path = repacked(xlsx(rows), "xl/worksheets/sheet2.xml", b"</sheetData>", far, tmp_path / "a.xlsx")
    assert capped(path).startswith("['a'")
    far = (
        b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell office:value-type="float" '
        b'office:value="1" table:number-columns-repeated="16000"/></table:table-row></table:table>'
    )
    path = repacked(ods(rows), "content.xml", b"</table:table>", far, tmp_path / "a.ods")
    assert "Error" in capped(path)


def test_nesting(tmp_path):
    data = zipped({"a.txt": b"inside"})
    for _ in range(4):
        data = zipped({"a.zip": data})
    (tmp_path / "a.zip").write_bytes(data)
    assert "inside" in capped(tmp_path)
    (tmp_path / "a.zip").write_bytes(gzip.compress(data))
    assert "more than 5 layers" in capped(tmp_path)


def test_number_of_documents():
    job = "read_documents(Document(str(at), 'a') for at in range(10**12))"
    assert "More than 1,000,000 documents" in capped("", job=job)


def test_ten_thousand_names_stream_in_less_memory_than_their_size():
    records = "({'name': f'name {at % 10_000}', 'text': 'word ' * 1000} for at in range(50_000))"
    job = f"[len(pile) for _, pile in iter_piles(iter_documents({records}), None)].count(5)"
    assert capped("", 100, job) == "10000\n"


def test_json_that_must_be_read_whole(tmp_path):
    # The padding earns the room to unpack.
    (tmp_path / "a.json.gz").write_bytes(
        gzip.compress(b"[\n") + repeated(b'"%s",\n' % (b"a" * MB), 600) + bytes(2 * MB)
    )
    assert "limit of 500 MB" in capped(tmp_path / "a.json.gz", 900)


def test_a_word_file_that_unpacks_too_far(tmp_path):
    repacked(docx("filler", "cell"), "word/document.xml", b"filler", b"a" * 101 * MB, tmp_path / "a.docx")
    assert "limit of 100 MB" in capped(tmp_path, 100)
