import io
import shutil
import sys
import tarfile

import pytest

from namesakes.disambig.evaluation.corpora import read_corpus
from namesakes.disambig.evaluation.weps import file_names, ranks, read_clustering, write_weps
from namesakes.graph.errors import InputError
from namesakes.graph.runs.model import Entity, Observation, Run, Tie

GOLD = """<clustering><entity id="0"><doc rank="0"/><doc rank="12"/></entity>
<entity id="1"><doc rank="12"/><doc rank="3"/></entity><discarded><doc rank="5"/></discarded></clustering>"""
SENSEVAL = """<?xml version="1.0" encoding="iso-8859-1"?><corpus><lexelt item="bank.n">
<instance id="a"><answer senseid="river"/><context>café on the <head>bank</head> of it</context></instance>
<instance id="b"><answer senseid="money"/><answer senseid="house"/><context><head>Banks</head> lend</context></instance>
</lexelt></corpus>"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def weps1(folder, title="Home", snippet="A longer piece of the page"):
    pages = {f"web_pages/Ann_Lee/raw/{rank:03}/index.html": f"<p>page {rank}</p>" for rank in (0, 5, 12)}
    results = (
        f'<corpus><doc rank="12" title="{title}" url="u"><snippet>{snippet}</snippet></doc><doc rank="3"/></corpus>'
    )
    return write(folder, pages | {"web_pages/Ann_Lee/Ann_Lee.xml": results, "truth_files/Ann_Lee.clust.xml": GOLD})


def test_the_weps1_layout(tmp_path):
    (found,) = read_corpus(weps1(tmp_path))
    assert found.name == "Ann Lee"
    assert [(d.id, d.text) for d in found.documents] == [("0", "page 0"), ("3", ""), ("5", "page 5"), ("12", "page 12")]
    assert found.gold == {"0": {"0"}, "12": {"0", "1"}, "3": {"1"}}
    assert (found.documents[-1].title, found.documents[-1].url) == ("Home", "u")


def test_swapped_titles_and_snippets_are_put_right(tmp_path):
    (found,) = read_corpus(weps1(tmp_path, title="A longer piece of the page", snippet="Home"))
    assert (found.documents[-1].title, found.documents[-1].snippet) == ("Home", "A longer piece of the page")


def test_flat_pages_with_a_metadata_folder(tmp_path):
    results = '<corpus><doc rank="12" title="Home"/></corpus>'
    write(tmp_path, {"web_pages/ANN/012.html": "hi", "metadata/ANN.xml": results, "gold_standard/ANN.xml": GOLD})
    assert [(d.id, d.text, d.title) for d in read_corpus(tmp_path)[0].documents] == [("12", "hi", "Home")]


def test_an_archive_reads_like_its_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NAMESAKES_CACHE", str(tmp_path / "cache"))
    archive = shutil.make_archive(tmp_path / "set", "xztar", weps1(tmp_path / "set").parent, "set")
    assert read_corpus(archive) == read_corpus(archive) == read_corpus(tmp_path / "set")
    assert sys.platform == "win32" or (tmp_path / "cache" / "corpora").stat().st_mode & 0o077 == 0


def test_an_archive_cannot_write_outside_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NAMESAKES_CACHE", str(tmp_path / "cache"))
    with tarfile.open(tmp_path / "set.tar", "w") as archive:
        archive.addfile(tarfile.TarInfo("../../../escaped"), io.BytesIO())
    with pytest.raises(InputError, match="Cannot unpack"):
        read_corpus(tmp_path / "set.tar")
    assert not list(tmp_path.rglob("escaped"))


def test_senseval(tmp_path):
    (tmp_path / "bank.xml").write_bytes(SENSEVAL.encode("latin-1"))
    (found,) = read_corpus(tmp_path / "bank.xml")
    assert (found.name, found.documents[0].text) == ("bank", "café on the bank of it")
    assert found.gold == {"a": {"river"}, "b": {"money", "house"}}


def test_a_folder_of_labelled_files_beside_notes(tmp_path):
    files = {
        "a.csv": "id,name,text,entity\n1,Jaguar,cat,animal\n2,Jaguar,spam,\n",
        "b.csv": "id,name,text,entity\n1,jaguar,car,maker\n1,Puma,shoe,maker\n",
        "README.md": "Notes.",
    }
    jaguar, puma = read_corpus(write(tmp_path, files))
    assert (len(jaguar.documents), jaguar.gold) == (3, {"a.csv/1": {"animal"}, "b.csv/1": {"maker"}})
    assert read_corpus(tmp_path, names=["PUMA"]) == [puma]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.csv": "id,text\n1,cat\n"}, "no gold labels"),
        ({"a.csv": "id,text,entity\n1,cat,x\n", "b.csv": "id,text\n1,cat\n"}, "b.csv has no gold labels"),
        ({"gold/Ann.xml": GOLD, "documents/Bob.jsonl": "{}"}, "has no documents"),
        ({"gold/Ann.xml": GOLD[:30], "documents/Ann.jsonl": '{"text": "x"}'}, "not well-formed"),
        ({"gold/Ann.xml": GOLD, "documents/Ann.jsonl": '{"id": "x", "text": "x"}'}, "share no document"),
    ],
)
def test_unusable_corpora_name_the_cause(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        read_corpus(write(tmp_path, files))


def test_ranks():
    assert ranks(["012/index.html", "raw/000/index.html", "7.html", "08", "news.txt"]) == [
        "12",
        "0",
        "7",
        "8",
        "news.txt",
    ]
    assert ranks(["a/1.html", "b/1.html"]) == ["a/1.html", "b/1.html"]


def test_a_written_clustering_reads_back(tmp_path):
    ids = ["012/index.html", 'a<"&>', "3"]
    aside = Observation("4", "", set_aside="empty")
    entities = [Entity("e1", "", [Tie(id) for id in ids[:2]]), Entity("e2", "", [Tie(id) for id in ids[1:]])]
    with (tmp_path / "out.xml").open("w", encoding="utf-8") as file:
        write_weps(Run("Zoë & \x01", "bow", entities, [*(Observation(id, "") for id in ids), aside]), file)
    assert read_clustering(tmp_path / "out.xml") == {"12": {"0"}, 'a<"&>': {"0", "1"}, "3": {"1"}}
    assert '<discarded>\n    <doc rank="4"' in (tmp_path / "out.xml").read_text("utf-8")


def test_each_name_gets_a_file_of_its_own():
    names = ["C++", "C#", "Ann Lee", "ann/lee", "../..", "Con", "é" * 300]
    files = ["C++", "C#", "Ann_Lee", "ann_lee (2)", "name", "Con_", "é" * 100]
    assert file_names(names) == [f"{file}.xml" for file in files]
