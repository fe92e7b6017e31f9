import io
import os
import sys
from pathlib import Path

import pandas
import polars
import pyarrow
import pytest
from document_files import docx, tarred, write_folder, xlsx, zipped

from namesakes.disambig.document import Document
from namesakes.disambig.readers import iter_documents, iter_piles, read_bytes, read_documents
from namesakes.disambig.results.frames import to_frame
from namesakes.graph.errors import InputError
from namesakes.graph.runs.model import Entity, Observation, Run, Tie

MEMBERS = {
    "2/index.html": b"<p>two",
    "10/index.html": b"<p>ten",
    "10/logo.png": b"\x89PNG",
    ".DS_Store": b"\0",
    "__MACOSX/x.txt": b"x",
    "broken.pdf": b"cut",
    "inner.zip": zipped({"é.txt": b"deep"}),
    "notes.csv": b"a,b\n1,2\n",
    "rows.csv": b"text\nrow\n",
}
EXPECTED = [
    ("2/index.html", "two"),
    ("10/index.html", "ten"),
    ("broken.pdf", ""),
    ("inner.zip/é.txt", "deep"),
    ("notes.csv", ""),
    ("rows.csv#1", "row"),
]


def pairs(source):
    return [(document.id, document.text) for document in read_documents(source)]


def test_a_folder(tmp_path, caplog):
    assert pairs(str(write_folder(tmp_path / "pages [1]", MEMBERS))) == EXPECTED
    assert all(id in caplog.text for id in ("broken.pdf", "notes.csv", "logo.png"))


@pytest.mark.parametrize("packing", ["zip", "", "gz", "bz2", "xz"])
def test_an_archive_reads_like_its_folder(tmp_path, packing):
    (tmp_path / "packed").write_bytes(zipped(MEMBERS) if packing == "zip" else tarred(MEMBERS, packing))
    assert pairs(tmp_path / "packed") == EXPECTED


def test_a_cut_archive_is_an_error():
    members = {f"{at}.txt": str(7**at).encode() * 9 for at in range(300)}
    for filename, data in ("a.zip", zipped(members)), ("a.tgz", tarred(members, "gz")), ("a.tar", tarred(members)):
        with pytest.raises(InputError, match=f"Cannot read {filename}"):
            read_bytes(filename, data[: len(data) // 2 + 7])


@pytest.mark.parametrize("size", [1024, 1100])
def test_a_tar_cut_at_a_header_is_an_error(size):
    with pytest.raises(InputError, match="cut short"):
        read_bytes("a.tar", tarred({"a.txt": b"a", "b.txt": b"b"})[:size])


def test_a_zip_from_macos_keeps_its_accents():
    data = zipped({"??.txt": b"a"}).replace(b"??.txt", "é.txt".encode())
    assert read_bytes("a.zip", data)[0].id == "é.txt"


def test_patterns_give_the_ids_of_the_folder(tmp_path):
    write_folder(tmp_path, MEMBERS)
    assert pairs(tmp_path / "*" / "*.html") == pairs(tmp_path / "**" / "*.html") == EXPECTED[:2]
    assert set(pairs(tmp_path.glob("*/*.html"))) == set(EXPECTED[:2])
    assert pairs(tmp_path / "2" / "index.html") == [("index.html", "two")]


def test_files_of_several_folders_do_not_collide(tmp_path):
    write_folder(tmp_path, MEMBERS)
    assert pairs([tmp_path / "2", tmp_path / "10"]) == EXPECTED[:2]


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and names that are not UTF-8")
def test_odd_entries_of_a_folder(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "gone.txt").symlink_to(tmp_path / "nothing")
    os.mkfifo(tmp_path / "pipe")
    write_folder(tmp_path, {os.fsdecode(b"\xe9.txt"): b"a", os.fsdecode(b"\xe8.txt"): b"b"})
    documents = read_documents(tmp_path)
    assert [document.text for document in documents] == ["", "b", "a"]
    assert len({document.id.encode() for document in documents}) == 3


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"Abstract\nPlain, short.", ("stdin", "Abstract\nPlain, short.")),
        (b"<html><p>page", ("stdin", "page")),
        (b'{"id": "007", "text": "a"}\n', ("007", "a")),
        (b"ID;Text\n007;a\n", ("007", "a")),
        (xlsx([["id", "text"], ["007", "a"]]), ("007", "a")),
        (docx("a", "b"), ("stdin", "a\n\nb")),
        (tarred({"a.txt": b"a"}, "gz"), ("a.txt", "a")),
    ],
    ids=["text", "html", "json", "csv", "xlsx", "docx", "tar"],
)
def test_standard_input(monkeypatch, data, expected):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert pairs("-") == [expected]


def test_an_upload_touches_no_path(tmp_path):
    (tmp_path / "own.txt").write_text("private")
    assert read_bytes(str(tmp_path / "own.txt"), b"sent")[0].text == "sent"
    assert read_bytes("a.zip", zipped({str(tmp_path / "new.txt"): b"sent"}))[0].text == "sent"
    assert os.listdir(tmp_path) == ["own.txt"]


def test_python_values():
    source = ["a text", {"ID": 7, "Body": "b"}, Document("d", "c"), None]
    assert pairs(source) == [("0", "a text"), ("7", "b"), ("d", "c"), ("3", "")]
    assert pairs({"text": "a"}) == [("0", "a")]
    assert pairs([]) == []


def test_a_stream_is_read_lazily():
    assert next(iter_documents(iter(lambda: "endless", None))).text == "endless"


@pytest.mark.parametrize("make", [pandas.DataFrame, polars.DataFrame, pyarrow.table])
def test_data_frames(make):
    frame = make({"Id": ["007", "8"], "TEXT": ["a", None], "title": [None, "T"]})
    assert read_documents(frame) == [Document("007", "a"), Document("8", "", title="T")]
    assert pairs(frame["Id"]) == [("0", "007"), ("1", "8")]


def test_a_pandas_index_gives_the_ids():
    frame = pandas.DataFrame({"text": ["a", "b", 3], "key": ["x", "y", "z"]})
    assert pairs(frame[1:]) == pairs(frame["text"][1:]) == [("1", "b"), ("2", "3")]
    assert pairs(frame.set_index("key")[:1]) == [("x", "a")]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (["pages/a.html"], "looks like a path"),
        ([str(Path(__file__).parent)], "looks like a path"),
        ("Michael Jordan plays.", "no file or folder"),
        ("nowhere/*.txt", "No file matches"),
        ("", "Give a path"),
        ([3.5], "Give a path"),
        ([{"story": "a"}], "item 0.*'story'"),
    ],
)
def test_mistaken_sources(source, cause):
    with pytest.raises(InputError, match=cause):
        read_documents(source)


def test_no_lone_surrogate_survives():
    (document,) = read_bytes("a.json", rb'{"id": "\ud800", "text": "a\udc00b", "name": "\ud800"}')
    assert document == Document("\\ud800", "a?b", "?")


def piles(records, name=None):
    return [(name, [d.id for d in pile]) for name, pile in iter_piles(iter_documents(records), name)]


def test_piles_join_spellings_and_keep_order():
    names = ["José  García", "C", "JOSE GARCIA", "C++", "jose\u0301_garcía", "c"]
    records = [{"name": name, "text": "a"} for name in names]
    assert piles(records) == [("José García", ["0", "2", "4"]), ("C", ["1", "5"]), ("C++", ["3"])]
    assert piles([]) == piles([], "A") == []


def test_one_name_in_several_forms_is_one_pile():
    names = ["Ann O'Lee", "O'Lee, Ann", "Dr. Ann OLee", "Xiao-Ming Po", "Xiaoming Po", "Amy O'Lee"]
    assert [ids for _, ids in piles([{"name": name, "text": "a"} for name in names])] == [
        ["0", "1", "2"],
        ["3", "4"],
        ["5"],
    ]


def test_ids_need_differ_only_within_a_pile():
    records = [{"id": "1", "name": name, "text": "a"} for name in "AB"]
    assert piles(records) == [("A", ["1"]), ("B", ["1"])]
    with pytest.raises(InputError, match="Duplicate document ids: '1'"):
        piles(records, "A")


def test_a_missing_name_suggests_the_option():
    with pytest.raises(InputError, match=r"'1' has no name.*--name"):
        piles([{"name": "A", "text": "a"}, "b"])
    assert piles([{"name": "A", "text": "a"}, ""]) == [("A", ["0"]), ("(no name)", ["1"])]


def test_runs_as_a_frame():
    seen = [Observation("007", "a", confidence=0.5), Observation("8", "", flags=["empty"])]
    run = Run("A", "bow", [Entity("e1", "first", [Tie("8")]), Entity("e2", "second", [Tie("007", 0.5)])], seen, id="r")
    assert to_frame([run]).iloc[:, :7].values.tolist() == [
        ["r", "A", "007", "e2", "second", 0.5, []],
        ["r", "A", "8", "e1", "first", 1.0, ["empty"]],
    ]
    assert list(to_frame([]).columns)[:7] == ["run", "name", "id", "entity", "label", "confidence", "flags"]
