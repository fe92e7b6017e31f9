"""From a user's own files to what they get back."""

import csv
import io

import openpyxl
import pytest

from namesakes.disambig import cluster, explain, to_frame
from namesakes.disambig.review.explanation import pair_ratings
from namesakes.graph import RunStore

JSON = ("--format", "json")
BOW = ("--name", "Nora Quill", "--method", "bow")
TABLE = """\
id,title,text,label,Desk
007,Recital,"Nora Quill, a violinist, played a sonata with the orchestra.",=1+1,Arts
008,Tour,The orchestra and the violinist Nora Quill took the sonata on tour.,b,Arts
009,<b>Summit</b>,Nora Quill crossed the glacier to the summit.,c,Sport
010,Budget,Peter Quill set a tariff.,d,Money
011,Weather,It rained.,e,
"""


@pytest.fixture
def table(tmp_path):
    (tmp_path / "in.csv").write_text(TABLE, "utf-8")
    return tmp_path / "in.csv"


def test_a_typed_name_is_a_search(namesakes, table):
    [result] = namesakes("cluster", table, *BOW, *JSON).json
    assert [entity["documents"] for entity in result["entities"]] == [["007", "008"], ["009"]]
    assert result["set_aside"] == [{"id": "010", "reason": "another-name"}, {"id": "011", "reason": "name-absent"}]
    assert len(result["documents"]) == 5
    climber = result["entities"][1]
    assert (climber["name"], climber["kind"]) == ("Nora Quill", "person")
    assert climber["mentions"] == [{"document": "009", "start": 0, "end": 10}]


def test_if_no_document_has_the_name_all_are_grouped(namesakes, table):
    finished = namesakes("cluster", table, "--name", "Ida Voss", "--method", "bow", *JSON)
    assert "No document has the name" in finished.err and finished.json[0]["set_aside"] == []


def test_a_document_that_names_two_bearers_is_in_both():
    texts = ["Tom A. Reed bakes bread.", "Tom B. Reed flies jets.", "Tom A. Reed bakes bread. Tom B. Reed flies jets."]
    [run] = cluster(texts, name="Tom Reed")
    assert sorted(entity.documents for entity in run.entities) == [["0", "2"], ["1", "2"]]
    assert explain(run, "1", "2")["together"]
    assert explain(run, "0", "1")["reason"] == (
        "Apart: they cannot be one bearer, since 0 has Tom A. Reed, and 1 has Tom B. Reed."
    )
    documents, ratings = pair_ratings(run)
    assert documents == ["0", "1", "2", "2"] and ratings[0, 1] < 0.5 < ratings[0, 2:].max()


def test_tables_give_back_the_users_columns(namesakes, table, tmp_path):
    rows = list(csv.DictReader(io.StringIO(namesakes("cluster", table, *BOW, "--format", "csv").out)))
    assert [rows[0][key] for key in ("id", "title", "Desk", "label (input)")] == ["007", "Recital", "Arts", "'=1+1"]
    assert rows[2]["passage"] == "Nora Quill crossed the glacier to the summit."
    assert (rows[4]["entity"], rows[4]["set_aside"]) == ("", "name-absent")
    assert namesakes("cluster", table, *BOW, "-o", tmp_path / "out.xlsx").code == 0
    headings, first, *_ = openpyxl.load_workbook(tmp_path / "out.xlsx").active.rows
    cells = {heading.value: (cell.value, cell.data_type) for heading, cell in zip(headings, first, strict=True)}
    assert (cells["id"], cells["label (input)"], cells["confidence"][1]) == (("007", "s"), ("=1+1", "s"), "n")
    assert to_frame(cluster(table, "Nora Quill", "bow"))["Desk"].tolist()[:4] == ["Arts", "Arts", "Sport", "Money"]


def test_a_dossier_has_one_entity_and_nothing_of_the_others(namesakes, table, database):
    [run] = cluster(table, "Nora Quill", "bow")
    dossier = namesakes("runs", "export", run.id, "--entity", "e1").json
    [fact] = [fact for fact in dossier["facts"] if fact["value"] == "violinist"]
    assert "violinist" in fact["passage"] and fact["source"]["title"] in ("Recital", "Tour")
    for format in ("json", "html", "csv", "graphml"):
        written = namesakes("runs", "export", run.id, "--entity", "e1", "--format", format).out
        assert "Recital" in written and "Summit" not in written and "Budget" not in written
    page = namesakes("runs", "export", run.id, "--entity", "e2", "--format", "html").out
    assert "<mark>Nora Quill</mark>" in page and "<b>" not in page


def test_assign_takes_only_what_is_new_and_remembers_aliases(namesakes, database, tmp_path):
    (folder := tmp_path / "pages").mkdir()
    (folder / "a.txt").write_text("Nora Quill played a violin sonata.")
    (folder / "b.txt").write_text("Nora Quill crossed the glacier.")
    [before] = namesakes("cluster", folder, *BOW, "--alias", "Nora Vance", *JSON).json
    (folder / "b.txt").write_text("Nora Quill crossed the glacier twice.")
    (folder / "c.txt").write_text("Nora Vance recorded a violin sonata.")
    (folder / "d.txt").write_text("It rained.")
    finished = namesakes("assign", before["run"], folder, *JSON)
    [violinist, (earlier, changed)] = [entity["documents"] for entity in finished.json[0]["entities"]]
    assert (violinist, earlier, changed[:7]) == (["a.txt", "c.txt"], "b.txt", "b.txt (")
    assert all(
        said in finished.err for said in ("Skipped 1 ", f"b.txt as {changed}", "): c.txt", "d.txt (name-absent)")
    )
    version = RunStore().version(before["run"])
    assert "Skipped 4 " in namesakes("assign", before["run"], folder).err
    assert RunStore().version(before["run"]) == version


@pytest.mark.parametrize("option", ["-o", "--report"])
def test_the_input_is_never_written_over(option, namesakes, table):
    assert "part of the input" in namesakes("cluster", table, *BOW, option, table).err
    assert table.read_text("utf-8") == TABLE


def test_names_that_differ_in_symbols_get_a_weps_file_each(namesakes, tmp_path):
    (tmp_path / "in.csv").write_text("name,text\nC++,C++ has templates\nC#,C# has delegates\n")
    namesakes("cluster", tmp_path / "in.csv", "--method", "bow", "--format", "weps", "-o", tmp_path / "out")
    assert len(list((tmp_path / "out").iterdir())) == 2
