import bz2
import gzip
import json
import lzma

import openpyxl
import pyarrow
import pytest
from document_files import delimited, ods, parquet, saved, xls, xlsx
from hypothesis import given
from hypothesis import strategies as st

from namesakes.cli.commands.inputs import named_columns
from namesakes.disambig.document import Document
from namesakes.disambig.readers import Columns, read_bytes, read_labelled, read_rows
from namesakes.graph.errors import InputError

ROWS = [
    ["id", "name", "text"],
    ["007", "José García", 'Plays guitar; tours Málaga, "the" city.'],
    ["1.10", "Zoë Müller", "Teaches physics\nin Genève."],
]
DOCUMENTS = [Document(id, text, name) for id, name, text in ROWS[1:]]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
UNTIDY = [["Documents, 2024"], [], ["", "Doc ID", " NAME ", "Full_Text"], ["", *ROWS[1]], [""] * 4, ["", *ROWS[2]]]
LINES = "\n\n".join(map(json.dumps, RECORDS))
FILES = {
    "clean.csv": delimited(ROWS).encode(),
    "semicolons.csv": ("sep=;\n" + delimited(ROWS, ";")).encode("cp1252"),
    "marked.csv": delimited(UNTIDY).encode("utf-8-sig"),
    "unicode text.txt": delimited(UNTIDY, "\t").encode("utf-16"),
    "no ending": delimited(ROWS, "|").encode(),
    "joined.csv": delimited([*ROWS[:2], ROWS[0], ROWS[2]]).encode(),
    "a.tsv.gz": gzip.compress(delimited(ROWS, "\t").encode("utf-16")),
    "a.CSV.bz2": bz2.compress(delimited(ROWS).encode()),
    "a.jsonl.xz": lzma.compress(LINES.encode()),
    "a.jsonl.zst": pyarrow.compress(LINES.encode(), "zstd", asbytes=True),
    "lines.json": f"# exported\n{LINES}".encode("utf-16"),
    "list.jsonl": json.dumps(RECORDS, indent=1).encode(),
    "jq.json": "\n".join(json.dumps(record, indent=1) for record in RECORDS).encode(),
    "wrapped.json": json.dumps({"count": 2, "results": RECORDS}).encode(),
    "keyed.json": json.dumps({id: {"name": name, "text": text} for id, name, text in ROWS[1:]}).encode(),
    "by column.json": json.dumps({key: dict(enumerate(r[key] for r in RECORDS)) for key in ROWS[0]}).encode(),
    "a.xlsx": xlsx([["Notes on this export"]], UNTIDY),
    "sheets.xlsx": xlsx(ROWS[:2], ROWS[::2]),
    "a.xls": xls(UNTIDY),
    "a.ods": ods(UNTIDY),
    "a.parquet": parquet(ROWS),
    "a.parquet.gz": gzip.compress(parquet(ROWS)),
}


def texts(filename, content, **columns):
    return [(d.id, d.text) for d in read_bytes(filename, content.encode(), columns=Columns(**columns))]


@pytest.mark.parametrize("filename", FILES)
def test_every_way_of_saving_gives_the_same_documents(filename):
    assert read_bytes(filename, FILES[filename]) == DOCUMENTS


@given(
    st.lists(st.text('ab é,;|\t"\n').map(lambda text: f"x{text}x"), min_size=1, max_size=5),
    st.sampled_from(",;|\t"),
    st.booleans(),
)
def test_any_text_survives_any_separator(written, separator, with_ids):
    rows = [["id", "text"], *([f"0{at}", text] for at, text in enumerate(written))]
    content = delimited([row if with_ids else row[1:] for row in rows], separator)
    assert [text for _, text in texts("a.csv", content)] == written


def test_an_accent_far_into_a_windows_file():
    content = "id,text\n" + "".join(f"{at},{'word ' * 200}\n" for at in range(1100)) + "last,in Genève\n"
    assert read_bytes("a.csv", content.encode("cp1252"))[-1].text == "in Genève"


def test_numbers_are_ids_as_they_were_shown():
    book = openpyxl.Workbook()
    for row in ["id", "text"], [7, "a"], [8.0, "b"]:
        book.active.append(row)
    book.active["A2"].number_format = "000"
    assert [document.id for document in read_bytes("a.xlsx", saved(book.save))] == ["007", "8"]
    assert texts("a.json", '{"id": 1.10, "text": "a"}') == [("1.10", "a")]


def test_rows_without_ids_are_numbered():
    assert texts("a.csv", "Text\none, unquoted\n\ntwo\n") == [("1", "one, unquoted"), ("2", "two")]
    assert texts("a.csv", "id,text\n2,a\n,b\n") == [("2", "a"), ("#2", "b")]
    assert texts("a.json", '["a", "b"]') == [("1", "a"), ("2", "b")]


def test_options_name_other_columns():
    content = "Nr;Story;text\n9;told;other\n"
    columns = named_columns(["ID=nr", "text= story"])
    assert read_bytes("a.csv", content.encode(), columns=columns) == [Document("9", "told", fields={"text": "other"})]
    assert texts("a.csv", "id,text\n5,a\n5,b\n", id="") == [("1", "a"), ("2", "b")]
    assert texts("a.json", '[{"page": {"words": "a"}}]', text="page.words") == [("1", "a")]
    with pytest.raises(InputError, match="FIELD=HEADING"):
        named_columns(["story"])


def test_a_column_of_html_is_parsed():
    assert texts("a.csv", "id,html\n1,<p>a<script>b</script>\n") == [("1", "a")]


def test_a_search_result_needs_no_text():
    assert read_bytes("a.csv", b"title,snippet\nT,S\n") == [Document("1", "", title="T", snippet="S")]


@pytest.mark.parametrize(
    ("filename", "content", "columns", "cause"),
    [
        ("a.csv", "nr,story\n1,a\n", {}, "no column holds the text.*'story'.*--column"),
        ("a.csv", "nr,story\n1,a\n2,content\n3,b\n", {}, "no column holds the text"),
        ("a.jsonl", '{"id": 1, "story": "a"}\n{"id": 2}', {}, "no column holds the text.*'story'"),
        ("a.csv", "id,text\n1,a\n", {"name": "who"}, "no column 'who'"),
        ("a.csv", "text,text\na,b\n", {}, "two columns"),
        ("a.csv", 'id,text\n1,a\n2,"open\n3,b\n', {}, "line 3.*quotation mark"),
        ("a.json", '[\n\n{"text": }]', {}, "not valid JSON.*line 3"),
        ("a.csv", "id,text\n007,a\n8,b\n007,c\n8,d\n", {}, "Duplicate document ids: '007', '8'"),
        ("a.xlsx", "no workbook", {}, "damaged"),
    ],
)
def test_an_unusable_table_names_the_cause(filename, content, columns, cause):
    with pytest.raises(InputError, match=cause):
        texts(filename, content, **columns)


def test_a_bad_row_does_not_stop_the_rest():
    lines = read_bytes("a.jsonl", b'{"text": "a"}\n{"text": \n{"text": "c"}\n')
    assert [document.text for document in lines] == ["a", "", "c"]
    assert "line 2" in lines[1].problem
    first, second = read_bytes("a.csv", b"id,text\n1,a, unquoted\n2,b\n")
    assert "more cells" in first.problem
    assert second.text == "b"


def test_gold_stays_out_of_the_documents():
    records = [{"text": "a", "Entity": 1}, {"text": "b", "entity": ["x", "y"]}, {"text": "c", "entity": None}]
    assert read_labelled(records) == [
        (Document("0", "a"), ["1"]),
        (Document("1", "b"), ["x", "y"]),
        (Document("2", "c"), []),
    ]


PAIRS = [['"Weird Al" Yankovic', "Washington, D.C., U.S.", "0,5"], ['"Open', "1984", "1"], ["A", "B", "2"]]


@pytest.mark.parametrize(
    ("filename", "data"),
    [
        ("unquoted.tsv", "\n".join(map("\t".join, PAIRS)).encode()),
        ("a.csv", delimited([["My pairs, 2024"], [], *PAIRS, []]).encode()),
        ("a.txt", delimited([["My pairs", "", ""], *PAIRS], ";").encode("utf-16")),
        ("a.xlsx", xlsx([["About"]], [["My pairs"], *([None, *row] for row in PAIRS)])),
        ("a.json", json.dumps(PAIRS).encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_rows_are_the_cells_alone(tmp_path, filename, data):
    (tmp_path / filename).write_bytes(data)
    assert read_rows(tmp_path / filename) == PAIRS


def test_the_rows_of_parquet_start_with_its_header(tmp_path):
    (tmp_path / "a.parquet").write_bytes(parquet([["a", "b", "score"], *PAIRS]))
    assert read_rows(tmp_path / "a.parquet") == [["a", "b", "score"], *PAIRS]


def test_rows_of_the_relatedness_sets(shared):
    paths = list((shared / "relatedness-gold").glob("*.tsv"))
    assert paths
    for path in paths:
        assert read_rows(path) == [line.split("\t") for line in path.read_text("utf-8").splitlines()]
