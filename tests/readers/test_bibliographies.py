import json

import pymarc
import pytest
from document_files import delimited

from namesakes.disambig.readers import evidence_of, read_bytes, read_subjects
from namesakes.graph.errors import InputError

ORCID = "0000-0002-1825-0097"
TITLE = "Locks & weirs of Europe"
BIBTEX = r"""% Encoding: UTF-8
@string{c = "Canals"}
@Article{k1, Author = {Lee, Ann and M{\"u}ller, Bo and others}, title = {{L}ocks \& weirs
   of {Europe}}, journal = c, year = 2020, abstract = "Up 5% now", keywords = {lock, weir}, address = {York}}
"""
RIS = f"""Provider: A library

TY  - JOUR
AU  - Lee, Ann
AU  - Müller, Bo
TI  - {TITLE}
T2  - Canals
PY  - 2020///
KW  - lock
weir
AB  - Up 5%
now
ER  -
"""
MEDLINE = f"""
PMID- 7
DP  - 2020 May
TI  - Locks & weirs
      of Europe
AB  - Up 5% now
FAU - Lee, Ann
AU  - Lee A
FAU - Müller, Bo
AU  - Müller B
AUID- ORCID: {ORCID}
AD  - Lund
FIR - Po, Cy
AUID- ORCID: 0000-0001-0000-0001
JT  - Canals
MH  - *lock/history
OT  - weir
"""
WEB_OF_SCIENCE = f"""FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Lee, A
   Müller, B
AF Lee, Ann
   Müller, Bo
TI Locks & weirs
   of Europe
SO Canals
DE lock
ID weir
AB Up 5% now
C1 [Müller, Bo] Lund.
OI Muller,
   Bo/{ORCID}
PY 2020
UT WOS:7
ER

EF"""
PUBMED = f"""<?xml version="1.0" ?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">
<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID><Article><Journal><JournalIssue><PubDate>
<MedlineDate>2020 Spring</MedlineDate></PubDate></JournalIssue><Title>Canals</Title></Journal>
<ArticleTitle>Locks &amp; weirs of <i>Europe</i></ArticleTitle>
<Abstract><AbstractText>Up 5% now</AbstractText></Abstract>
<AuthorList><Author><LastName>Lee</LastName><ForeName>Ann</ForeName></Author><Author><LastName>Müller</LastName>
<ForeName>Bo</ForeName><Identifier Source="ORCID">{ORCID}</Identifier><AffiliationInfo><Affiliation>Lund</Affiliation>
</AffiliationInfo></Author><Author><CollectiveName>A group</CollectiveName></Author></AuthorList></Article>
<MeshHeadingList><MeshHeading><DescriptorName>lock</DescriptorName></MeshHeading></MeshHeadingList>
<KeywordList><Keyword>weir</Keyword></KeywordList></MedlineCitation></PubmedArticle></PubmedArticleSet>"""
CSL = {
    "id": "k1",
    "title": TITLE,
    "author": [{"family": "Lee", "given": "Ann"}, {"family": "Müller", "given": "Bo"}],
    "container-title": "Canals",
    "issued": {"date-parts": [[2020, 5]]},
    "abstract": "Up 5% now",
    "keyword": "lock, weir",
}
OPENALEX = {
    "id": "W7",
    "display_name": TITLE,
    "publication_year": 2020,
    "primary_location": {"source": {"display_name": "Canals"}},
    "authorships": [
        {"author": {"display_name": "Lee, Ann", "orcid": None}, "institutions": []},
        {
            "author": {"orcid": f"https://orcid.org/{ORCID}"},
            "raw_author_name": "Müller, Bo",
            "raw_affiliation_strings": ["Lund"],
        },
    ],
    "abstract_inverted_index": {"now": [2], "Up": [0], "5%": [1]},
    "keywords": [{"display_name": "lock", "score": 0.5}, {"display_name": "weir"}],
}
ZOTERO = {"Key": "K1", "Publication Year": 2020, "Author": "Lee, Ann; Müller, Bo", "Title": TITLE}
ZOTERO |= {"Publication Title": "Canals", "Abstract Note": "Up 5% now", "Publisher": "P", "Place": "York"}
ZOTERO |= {"Manual Tags": "lock", "Automatic Tags": "weir"}


def marc(*fields, kind="a"):
    record = pymarc.Record(leader=f"00000n{kind}m a2200000 a 4500", force_utf8=True)
    record.add_field(pymarc.Field("001", data="7"))
    for tag, parts in fields:
        record.add_field(pymarc.Field(tag, subfields=[pymarc.Subfield(*part) for part in parts.items()]))
    return record


BOOK = marc(
    ("100", {"a": "Lee, Ann,", "e": "author."}),
    ("245", {"a": "Locks & weirs", "b": "of Europe /", "c": "by Ann Lee."}),
    ("264", {"a": "York :", "b": "Canals,", "c": "[2020]"}),
    ("520", {"a": "Up 5% now"}),
    ("650", {"a": "lock."}),
    ("650", {"a": "weir", "z": "Europe."}),
    ("700", {"a": "Müller, Bo.", "u": "Lund", "1": f"https://orcid.org/{ORCID}"}),
    ("700", {"a": "Po, Cy.", "t": "Another work."}),
)
EXPORTS = {
    "a.bib": BIBTEX,
    "a.ris": RIS,
    "csl.json": json.dumps([CSL]),
    "crossref.json": json.dumps(
        {
            "message-type": "work-list",
            "message": {"items": [CSL | {"title": [TITLE], "abstract": "<jats:p>Up 5% <i>now</i></jats:p>"}]},
        }
    ),
    "zotero.csv": delimited([list(ZOTERO), list(ZOTERO.values())]),
}
WITH_DETAILS = {
    "a.nbib": MEDLINE,
    "savedrecs.txt": WEB_OF_SCIENCE,
    "pubmed.xml": PUBMED,
    "works.json": json.dumps({"meta": {"count": 1}, "results": [OPENALEX], "group_by": []}),
    "work.json": json.dumps(OPENALEX),
    "marc.xml": pymarc.record_to_xml(BOOK, namespace=True).decode(),
    "a.mrc": BOOK.as_marc().decode(),
}


@pytest.mark.parametrize("filename", EXPORTS | WITH_DETAILS)
def test_every_export_gives_the_same_record(filename):
    (document,) = read_bytes(filename, (EXPORTS | WITH_DETAILS)[filename].encode())
    found = evidence_of(document)
    assert (document.title, document.text, found.authors) == (TITLE, "Up 5% now", ["Lee, Ann", "Müller, Bo"])
    assert (found.venue, found.year, found.keywords, found.place) == ("Canals", 2020, ["lock", "weir"], None)
    if filename in WITH_DETAILS:
        details = [(own.affiliation, own.orcid) for own in map(found.about, found.credits)]
        assert details == [(None, None), ("Lund", ORCID)]


@pytest.mark.parametrize("content", [BIBTEX, RIS, MEDLINE, WEB_OF_SCIENCE], ids=["bibtex", "ris", "medline", "wos"])
def test_an_export_saved_as_windows_text(content):
    (document,) = read_bytes("export.txt", content.replace("\n", "\r\n").replace(" ", "\xa0").encode("utf-16"))
    assert (document.title, evidence_of(document).authors[1]) == (TITLE, "Müller, Bo")


def test_pubmeds_csv():
    (document,) = read_bytes(
        "a.csv", b'PMID,Title,Authors,First Author,Journal/Book\n7,Locks,"Lee A, Ek BC.",Lee A,Canals\n'
    )
    found = evidence_of(document)
    assert (document.id, document.problem, found.authors, found.venue) == (
        "7",
        None,
        ["Lee, A.", "Ek, B. C."],
        "Canals",
    )


def test_no_entry_is_lost_to_a_repeated_key_or_a_broken_neighbour():
    entries = [
        "@book{k, title={A}}",
        '@book{k, title="B", note={x}, note={y}}',
        "@book{bad, title={C",
        "@book{k, title={A}}",
    ]
    first, second, broken = read_bytes("a.bib", "\n".join(entries).encode())
    assert [(first.id, first.title), (second.id, second.title)] == [("k", "A"), ("a.bib#2#k", "B")]
    assert "line 3" in broken.problem


def test_a_file_without_records_says_so():
    with pytest.raises(InputError, match="holds no records"):
        read_bytes("a.ris", b"Please sign in")


def test_an_authority_record_is_a_subject(tmp_path):
    record = marc(("100", {"a": "Lee, Ann,", "d": "1901-1980"}), ("374", {"a": "Cellists"}), kind="z")
    (tmp_path / "a.mrc").write_bytes(record.as_marc())
    [(row, _)] = read_subjects(tmp_path / "a.mrc")
    found = evidence_of(row)
    assert (row.name, found.born, found.died, found.occupation) == ("Lee, Ann", "1901", "1980", "Cellists")
