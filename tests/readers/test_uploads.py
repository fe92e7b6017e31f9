import json

import pytest
from document_files import write_folder, xlsx, zipped

from namesakes.disambig.readers import Columns, preview_table, read_documents, read_uploads

FILES = {
    "pages/10.html": b"<p>ten",
    "pages/2.html": b"<p>two",
    "pages/2_files/app.js": b"run()",
    "pages/2_files/logo.png": b"\x89PNG",
    "pages/.git/HEAD": b"ref",
    "pages/stray.csv": b"a,b\n1,2\n",
    "a.csv": b"id,text\n1,one\n2,both\n",
    "b.csv": b"id,text\n1,other\n2,both\n",
    "a.zip": zipped({"x.txt": b"x"}),
    "b.zip": zipped({"x.txt": b"y"}),
}


@pytest.mark.parametrize(
    ("inputs", "ids"),
    [
        (["pages"], ["2.html", "10.html", "stray.csv"]),
        (["a.zip"], ["x.txt"]),
        (["b.zip", "a.zip"], ["b.zip/x.txt", "a.zip/x.txt"]),
        (["a.csv", "b.csv"], ["1", "2", "b.csv#1"]),
        (["pages", "a.csv"], ["pages/2.html", "pages/10.html", "pages/stray.csv", "1", "2"]),
    ],
)
def test_uploads_are_read_as_the_files_themselves(tmp_path, inputs, ids):
    write_folder(tmp_path, FILES)
    sent = [(name, data) for top in inputs for name, data in FILES.items() if name.partition("/")[0] == top]
    documents = list(read_uploads(sent))
    assert documents == read_documents([tmp_path / name for name in inputs])
    assert [document.id for document in documents] == ids


def test_two_uploads_of_one_name():
    assert [d.id for d in read_uploads([("a.txt", b"one"), ("a.txt", b"two")])] == ["a.txt", "a (2).txt"]


@pytest.mark.parametrize(
    ("filename", "data"),
    [
        ("a.csv", b"My export\n\nRef;Who;Story\n1;Ann;Told\n2;Bo\n3;Cy;Cut\n"),
        ("a.xlsx", xlsx([["Ref", "Who", "Story"], [1, "Ann", "Told"], [2, "Bo"]])),
        ("a.json", json.dumps([{"Ref": 1, "Who": "Ann", "Story": "Told"}, {"Ref": 2, "Who": "Bo"}]).encode()),
    ],
    ids=["csv", "xlsx", "json"],
)
def test_a_preview_needs_no_known_heading(filename, data):
    preview = preview_table(filename, data, rows=2)
    assert (preview.headings, preview.rows) == (["Ref", "Who", "Story"], [["1", "Ann", "Told"], ["2", "Bo", ""]])
    assert (preview.chosen, preview.usable) == ({}, False)
    preview = preview_table(filename, data, columns=Columns(text="story"))
    assert (preview.chosen, preview.usable) == ({"text": "Story"}, True)


def test_a_page_has_no_preview():
    assert preview_table("a.html", b"<p>text") is None
