import json

import pandas
import pyarrow
import pytest
from document_files import delimited, xlsx
from hypothesis import given
from hypothesis import strategies as st

from namesakes.cli.commands.inputs import named_columns
from namesakes.disambig.document import Document
from namesakes.disambig.readers import (
    Columns,
    Participant,
    evidence_of,
    iter_piles,
    read_bytes,
    read_documents,
    read_labelled,
    read_subjects,
)

ORCID = "0000-0002-1825-0097"


def evidence(**fields):
    return evidence_of(Document("1", "", fields=fields))


def test_other_columns_are_kept_under_their_own_headings():
    rows = [["id", "Case No.", "text", "Sum", "Sum", ""], ["1", "007", "a", 2.5, None, None]]
    (document,) = read_bytes("a.xlsx", xlsx(rows))
    assert document.fields == {"Case No.": "007", "Sum": 2.5, "Sum (column 5)": None}
    record = {"text": "a", "n": 3, "tags": ["x"], "vector": [0.5] * 64}
    for found in read_bytes("a.json", json.dumps([record]).encode()), read_documents(pandas.DataFrame([record])):
        assert found[0].fields == {"n": 3, "tags": ["x"]}
    assert read_documents(pyarrow.Table.from_pylist([record]))[0].fields == {"n": 3, "tags": ["x"]}


def test_fields_survive_the_wait_for_their_pile():
    documents = read_documents([{"name": "Ann Lee", "text": "a", "tags": ["x"]}])
    assert list(iter_piles(documents, None)) == [("Ann Lee", documents)]


def test_gold_is_never_a_field():
    record = {"text": "a", "Entity": "1", "label": "x", "who": "2"}
    assert read_documents(record)[0].fields == {"label": "x", "who": "2"}
    assert read_labelled(record)[0][0].fields == {"who": "2"}
    assert read_labelled(record, columns=Columns(entity="who")) == [(Document("0", "a"), ["2"])]


def test_a_record_needs_no_text():
    full, blank = read_bytes("a.csv", b"name,born,year\nAnn Lee,1950,2001\nAnn Lee,,2001\n")
    assert (full.problem, full.is_empty, evidence_of(full).born) == (None, False, "1950")
    assert blank.is_empty


def test_a_text_under_an_odd_heading_is_not_lost_among_fields():
    story = "Ann Lee opened the new lock on the canal before a crowd of boaters on Sunday."
    assert (
        read_bytes("a.csv", delimited([["Headline", "Date", "Story"], ["Lock", "2001", story]]).encode())[0].text
        == story
    )


def test_named_columns_count_as_evidence_and_are_joined():
    columns = named_columns(["authors=Verfasser", "text=A", "text=B", "name=First", "name=Last", "place="])
    (document,) = read_bytes("a.csv", b"First,Last,Verfasser,A,B,place\nAnn,Lee,Bo Ek,one,two,York\n", columns=columns)
    assert (document.name, document.text, document.fields["Verfasser"]) == ("Ann Lee", "one\n\ntwo", "Bo Ek")
    assert (evidence_of(document).authors, evidence_of(document).place) == (["Bo Ek"], None)


@pytest.mark.parametrize(
    ("cell", "authors"),
    [
        ("Lee, Ann", ["Lee, Ann"]),
        ("van der Berg, Jan", ["van der Berg, Jan"]),
        ("Lee, Ann Marie, 1950-", ["Lee, Ann Marie, 1950-"]),
        ("Ann Lee, Bo Ek, and Cy Po, Jr.", ["Ann Lee", "Bo Ek", "Cy Po, Jr."]),
        ("Lee, Ann and Ek, Bo and others", ["Lee, Ann", "Ek, Bo"]),
        ("Lee, A., de Wit, B.C., & Po, C.", ["Lee, A.", "de Wit, B.C.", "Po, C."]),
        ("Lee A, de Wit BC.", ["Lee, A.", "de Wit, B. C."]),
        ("Lee A.; Ek B.-C.", ["Lee, A.", "Ek, B. C."]),
        ("Wei LI; Ming WU", ["Wei LI", "Ming WU"]),
        ("Lee, Ann (57193000001); Ek, Bo (7004000000)", ["Lee, Ann", "Ek, Bo"]),
        ("""['Ann Lee', "Bo O'Ek"]""", ["Ann Lee", "Bo O'Ek"]),
        ([{"family": "Wit", "given": "Bo", "non-dropping-particle": "de"}, "Ann Lee"], ["de Wit, Bo", "Ann Lee"]),
        ("[No author name available]", []),
    ],
)
def test_lists_of_authors(cell, authors):
    assert evidence(Authors=cell).authors == authors


WORDS = st.sampled_from(["Ann", "Bo", "Lee", "Müller", "O'Neil", "Xiao-Ming"])
CELLS = st.lists(st.sampled_from([*' ,;|[]/@<>."', "Lee", "AB", "1950", ORCID, "a@example.org"])).map("".join)
VALUES = st.recursive(
    st.none() | st.integers() | CELLS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "family", "orcid"]), inner),
    max_leaves=4,
)
HEADINGS = ["authors", "Addresses", "Authors with affiliations", "author_orcids", "ORCIDs", "To", "born", "keywords"]


@given(
    st.lists(st.tuples(WORDS, WORDS), min_size=1),
    st.sampled_from(["; ", " and ", ", ", "|"]),
    st.sampled_from([" ", ", "]),
)
def test_any_list_of_authors_survives_any_separator(people, separator, joint):
    names = [joint.join(person) for person in people]
    assert evidence(authors=separator.join(names)).authors == names


@given(st.dictionaries(st.sampled_from(HEADINGS), VALUES))
def test_any_fields_give_named_participants(fields):
    assert all(one.name.strip() for one in evidence(**fields).participants)


def test_scopus():
    row = {
        "Authors": "Lee A.; Ek B.",
        "Author full names": "Lee, Ann (57193000001); Ek, Bo (7004000000)",
        "Title": "Locks",
        "Year": "2020",
        "Source title": "Canals",
        "Affiliations": "Leeds, England; Lund, Sweden",
        "Authors with affiliations": "Lee A., Leeds, England; Ek B., Lund, Sweden",
        "Author Keywords": "lock; weir",
        "Index Keywords": "Water",
        "Correspondence Address": "B. Ek; Lund, Sweden; email: Bo@example.org",
        "Abstract": "[No abstract available]",
        "EID": "2-s2.0-1",
    }
    (document,) = read_bytes("scopus.csv", delimited([list(row), list(row.values())]).encode("utf-8-sig"))
    found = evidence_of(document)
    assert (document.id, document.title, found.venue, found.year) == ("2-s2.0-1", "Locks", "Canals", 2020)
    assert (document.text, found.keywords) == ("", ["lock", "weir", "Water"])
    assert found.credits == [
        Participant("Lee, Ann", "Leeds, England"),
        Participant("Ek, Bo", "Lund, Sweden", email="bo@example.org"),
    ]


def test_web_of_science_gives_nobody_the_orcid_of_another():
    row = {"PT": "J", "AU": "Lee, A; Ek, B", "AF": "Lee, Ann; Ek, Bo", "TI": "Locks", "SO": "CANALS", "ID": "WATER"}
    row |= {
        "C1": "[Lee, Ann; Ek, Bo] Leeds; [Ek, Bo] Lund",
        "EM": "bo@example.org",
        "OI": f"Ek, B./{ORCID}",
        "UT": "WOS:1",
    }
    (document,) = read_bytes("savedrecs.txt", delimited([list(row), list(row.values())], "\t").encode("utf-16"))
    found = evidence_of(document)
    lee, ek = map(found.about, found.credits)
    assert (document.id, document.title, found.keywords) == ("WOS:1", "Locks", ["WATER"])
    assert (lee.affiliation, lee.orcid, lee.email) == ("Leeds", None, None)
    assert (ek.affiliation, ek.orcid) == ("Leeds; Lund", ORCID)


def test_facts_are_cleaned():
    found = evidence(
        **{"ORCID iD": f"https://orcid.org/{ORCID}", "E-mail": "Ann <A@Example.org>", "Date": "3 May 2001"}
    )
    assert (found.orcid, found.email, found.year) == (ORCID, "a@example.org", 2001)


def test_placeholders_are_no_facts_and_a_count_of_days_is_a_date():
    found = evidence(affiliation="N/A", venue="[s.n.]", place="-", born=18324)
    assert (found.affiliation, found.venue, found.place, found.born) == (None, None, None, "1950-03-02")


def test_subjects(tmp_path):
    (tmp_path / "a.csv").write_text("Subject,Name,Description,DOB\nS1,Ann Lee,A cellist,1950\nS1,A. Lee,,\n,Bo Ek,,\n")
    rows = read_subjects(tmp_path / "a.csv")
    assert [(row.name, row.text, row.title, subject) for row, subject in rows] == [
        ("Ann Lee", "A cellist", None, "S1"),
        ("A. Lee", "", None, "S1"),
        ("Bo Ek", "", None, None),
    ]
    assert rows[0][0].fields == {"DOB": "1950"}
    (tmp_path / "b.csv").write_text("name\nAnn Lee\n")
    assert read_subjects(tmp_path / "b.csv")[0][0].name == "Ann Lee"
