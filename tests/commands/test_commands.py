import csv
import io
import json
import shutil

import networkx as nx
import pytest
from wikis import spawn

from namesakes.cli.demo import DEMO_DOCUMENTS
from namesakes.cli.output.formats import destination
from namesakes.disambig.methods import METHODS
from namesakes.disambig.results import building as grouping

JSON = ("--format", "json")


def write_lines(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path


def members(result):
    return {entity["id"]: entity["documents"] for entity in result["entities"]}


def test_the_demo_finds_the_three_jordans_in_a_home_of_its_own(namesakes, tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "nonsense")
    [result] = namesakes("demo", *JSON).json
    assert {entity["article"]: len(entity["documents"]) for entity in result["entities"]} == {
        "Michael Jordan": 4,
        "Michael I. Jordan": 4,
        "Michael B. Jordan": 4,
    }
    assert [path.name for path in (tmp_path / "home").iterdir()] == ["demo"]


def test_relate(namesakes, database):
    [cached] = namesakes("relate", "nba", "Chicago Bulls", *JSON).json
    assert namesakes("relate", "nba", "Chicago Bulls", "--no-cache", *JSON).json == [cached]
    assert cached["a"] == "National Basketball Association"
    assert "Scottie Pippen" in namesakes("relate", "nba", "Chicago Bulls", "--limit", 99).out
    assert 0.5 < cached["relatedness"] < 1


@pytest.mark.parametrize("header", ["", "title_a;title_b\n", "Left;Right\n"])
def test_relate_pairs(header, namesakes, database, tmp_path):
    (tmp_path / "pairs.csv").write_text(header + "University of California, Berkeley;AI\nNBA;Nowhere\nFilm;movie\n")
    rows = namesakes("relate", "--pairs", tmp_path / "pairs.csv", *JSON).json
    assert [row["a"] for row in rows] == ["University of California, Berkeley", "NBA", "Film"]
    assert [row["relatedness"] for row in rows[1:]] == [None, 1]


def test_related_and_neighbours(namesakes, database, tmp_path):
    related = namesakes("related", "Machine learning", "--limit", 3, *JSON).json
    assert len(related) == 3
    assert "Statistics" in [row["title"] for row in related]
    rows = namesakes("neighbours", "Chicago", *JSON).json
    assert {row["title"]: row["direction"] for row in rows} == {"Chicago Bulls": "both", "United States": "both"}
    namesakes("neighbours", "Chicago", "-o", tmp_path / "around.graphml")
    assert nx.read_graphml(tmp_path / "around.graphml").has_edge("Chicago Bulls", "Chicago")


def test_query_is_read_only_unless_asked(namesakes, existing):
    assert "--write" in namesakes("query", "CREATE (:Note)").err
    namesakes("query", "CREATE (:Note {n: $n, text: $text})", "--write", "--param", "n=7", "--param", "text=007'")
    assert namesakes("query", "MATCH (n:Note) RETURN n", *JSON).json == [{"n": {"n": 7, "text": "007'"}}]
    assert namesakes("query", "RETURN", *JSON).code == 1


def test_annotate(namesakes, database, tmp_path):
    (tmp_path / "a.html").write_text("<p>Café: <b>machine learning</b> and statistics", "utf-8")
    [document] = namesakes("annotate", tmp_path / "a.html", *JSON).json
    assert document["id"] == "a.html"
    assert {c["title"]: c["mentions"] for c in document["concepts"]}["Machine learning"] == [{"start": 6, "end": 22}]


def test_cluster_then_the_runs_commands(namesakes, database, tmp_path):
    [result] = namesakes("cluster", DEMO_DOCUMENTS, *JSON).json
    assert (result["name"], result["method"], len(result["entities"])) == ("Michael Jordan", "auto", 3)
    assert namesakes("runs", "list", *JSON).json[0]["id"] == result["run"]
    assert namesakes("runs", "show", result["run"], *JSON).json == [result]
    namesakes("runs", "export", result["run"], "-o", tmp_path / "run.graphml")
    assert nx.read_graphml(tmp_path / "run.graphml").has_edge("Observation:finals", "Concept:Utah Jazz")
    assert namesakes("runs", "delete", result["run"]).code == 0
    assert "no saved run" in namesakes("runs", "show", result["run"]).err
    assert namesakes("cluster", DEMO_DOCUMENTS, "--no-save", *JSON).json[0]["run"] is None


@pytest.mark.parametrize("method", [*METHODS, "own_methods:FirstWord"])
def test_assign_keeps_the_earlier_answers(method, namesakes, database, demo_documents, tmp_path):
    [before] = namesakes("cluster", DEMO_DOCUMENTS, "--method", method, *JSON).json
    twin = demo_documents[0]
    new = write_lines(
        tmp_path / "new.jsonl", {"id": "twin", "text": twin.text, "title": twin.title}, {"id": "blank", "text": ""}
    )
    own = ["--method", method] if ":" in method else []
    [after] = namesakes("assign", before["run"], new, *own, *JSON).json
    assert namesakes("runs", "show", before["run"], *JSON).json == [after]
    for entity, documents in members(before).items():
        assert members(after)[entity][: len(documents)] == documents
        assert ("twin" in members(after)[entity]) == (twin.id in documents and method != "one-in-one")
    assert after["set_aside"] == [{"id": "blank", "reason": "empty"}]
    assert namesakes("assign", before["run"], new, *own, *JSON).json == [after]


def test_without_a_wiki_java_never_starts(namesakes, tmp_path):
    [result] = namesakes("cluster", DEMO_DOCUMENTS, "--method", "bow", "--k", 3, *JSON).json
    assert result["run"] is None
    assert "needs a wiki" in namesakes("cluster", DEMO_DOCUMENTS, "--method", "ws").err
    assert namesakes("runs", "list", *JSON).json == []
    assert not (tmp_path / "home").exists()


def test_every_document_is_accounted_for_and_csv_is_safe(namesakes, tmp_path):
    records = [
        {"id": "=1+1", "text": "Jordan plays ball"},
        {"id": "007", "text": "Jordan plays ball"},
        {"id": "x", "text": " "},
    ]
    out = namesakes(
        "cluster", write_lines(tmp_path / "d.jsonl", *records), "--name", "Jordan", "--method", "bow", "--format", "csv"
    ).out
    rows = list(csv.DictReader(io.StringIO(out)))
    assert [(row["id"], row["flags"]) for row in rows] == [("'=1+1", ""), ("007", ""), ("x", "empty")]


@pytest.mark.parametrize("count", [0, 1])
@pytest.mark.parametrize("method", METHODS)
def test_one_document_or_none(method, count, namesakes, database, demo_documents, tmp_path):
    folder = tmp_path / "pages"
    folder.mkdir()
    for document in demo_documents[:count]:
        (folder / "only.txt").write_text(document.text)
    results = namesakes("cluster", folder, "--name", "Michael Jordan", "--method", method, "--no-save", *JSON).json
    assert [members(result) for result in results] == [{"e1": ["only.txt"]}] * count


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--method", "magic"], "Unknown method"),
        (["--method", "os:path"], "not a subclass"),
        (["--k", 0], "at least 1"),
        (["--k", 2, "--threshold", 0.5], "not both"),
        (["--threshold", "nan"], "between 0 and 1"),
        (["--method", "ws", "--option", "prune=much"], "takes a value like"),
        (["--option", "colour=red"], "no option"),
        (["--name", " ?! "], "name"),
        (["-o", "/no/such/folder/out.json"], "no folder"),
    ],
)
def test_bad_options_get_one_clear_message(arguments, cause, namesakes):
    finished = namesakes("cluster", DEMO_DOCUMENTS, *arguments)
    assert (finished.code, finished.out) == (1, "")
    assert cause in finished.err


def test_too_many_documents_are_refused(namesakes, tmp_path):
    records = ({"text": "a"} for _ in range(grouping.MAX_DOCUMENTS_PER_NAME + 1))
    assert "limit for one name" in namesakes("cluster", write_lines(tmp_path / "d.jsonl", *records), "--name", "A").err


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = shutil.copy(DEMO_DOCUMENTS, tmp_path / "out.json")
    with pytest.raises(KeyboardInterrupt), destination(path) as stream:
        stream.write("half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == DEMO_DOCUMENTS.read_bytes()


def test_help_imports_nothing_heavy():
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    out, modules = spawn("--help", code=report).communicate()
    assert "cluster" in out
    assert not {"numpy", "neo4j", "numba", "fastapi", "pydantic"} & set(modules.split())


def test_folders_can_name_their_files(namesakes, tmp_path):
    for name in ("Michael_Jordan", "Mercury"):
        (tmp_path / "pages" / name).mkdir(parents=True)
        (tmp_path / "pages" / name / "1.txt").write_text("Some words.")
    results = namesakes("cluster", tmp_path / "pages", "--folder-names", "--method", "bow", *JSON).json
    assert {result["name"]: members(result) for result in results} == {
        "Mercury": {"e1": ["Mercury/1.txt"]},
        "Michael Jordan": {"e1": ["Michael_Jordan/1.txt"]},
    }
