import bz2
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesakes.graph.errors import DumpError, LimitError
from namesakes.loader.sources import dumps as dump_files
from namesakes.loader.sources.finding import find_dumps
from namesakes.loader.stages.budget import MIN_MEMORY
from namesakes.loader.stages.extraction import extract
from namesakes.loader.wikitext.pages import MalformedXml, find_pages
from namesakes.loader.wikitext.spans import as_bytes

# The wiki, and its articles and redirects as the folder's SOURCE.md counts them.
REAL = {
    "enwiki-0.3-sample.xml.bz2": ("enwiki", 2, 2),
    "enwiki-0.3-history.xml": ("enwiki", 1, 0),
    "enwiki-0.4-newton.xml.bz2": ("enwiki", 1, 0),
    "itwiki-0.5-small.xml.bz2": ("itwiki", 3, 0),
    "ruwiktionary-0.7.xml.bz2": ("ruwiktionary", 1, 0),
    "itwiki-0.8-small.xml.gz": ("itwiki", 608, 64),
    "enwiki-0.9-sample.xml.bz2": ("enwiki", 2, 1),
    "skwiki-0.9-sample.xml.bz2": ("skwiki", 35, 2),
    "enwiki-0.10-shortened.xml.bz2": ("enwiki", 106, 99),
    "enwiki-0.10-no-siteinfo.xml.bz2": ("enwiki", 5, 0),
    "bgwiki-0.10-utf16.xml.bz2": ("bgwiki", 1, 0),
    "eswiki-0.10-minidump.xml.bz2": ("enwiki", 1, 0),
    "rowiki-0.10-minidump.xml.bz2": ("enwiki", 1, 0),
    "knwiki-0.10-one-page.xml.bz2": ("knwiki", 1, 0),
    "enwiktionary-0.10-multistream.xml.bz2": ("enwiktionary", 274, 1),
    "aawiki-0.11-meta-current.xml.bz2": ("aawiki", 1, 1),
}


@pytest.mark.parametrize("name", REAL)
def test_real_dumps(dumps, shared, name):
    wiki = dumps.extract(shared / "dump-formats" / name)
    articles = wiki.counts["concepts"] + wiki.counts["disambiguations"]
    redirects = wiki.counts["redirects"] + wiki.skipped.get("redirects that reach no article", 0)
    assert (wiki.tables.wiki, articles, redirects) == REAL[name]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("enwiki-0.10-truncated.xml.bz2", "truncated"),
        ("handwritten-0.6.xml", "no articles"),
        ("enwiktionary-0.10-multistream-index.txt.bz2", "not a MediaWiki XML dump"),
    ],
)
def test_real_files_that_are_refused(dumps, shared, name, cause):
    with pytest.raises(DumpError, match=cause):
        dumps.extract(shared / "dump-formats" / name)


def streams(xml):
    return [bz2.compress(line) for line in xml.encode().splitlines(keepends=True)]


@pytest.fixture
def xml(dumps):
    return dumps.xml(dumps.page("Café", "A [[tea]] house\nin town."), dumps.page("Tea", "[[café]]s"))


@pytest.mark.parametrize(
    "encode",
    [
        lambda xml: b"".join(streams(xml)),
        lambda xml: gzip.compress(xml.encode()),
        lambda xml: xml.encode("utf-8-sig"),
        lambda xml: f'<?xml version="1.0" encoding="UTF-16"?>\n{xml}'.encode("utf-16"),
        lambda xml: xml.replace("\n", "\r\n").encode(),
        lambda xml: xml.replace("\n", "\r"),
        lambda xml: xml.replace("é", "e\u0301"),
    ],
    ids=["multistream", "gzip", "bom", "utf-16", "crlf", "cr", "decomposed"],
)
def test_every_packaging_gives_the_same_tables(dumps, xml, encode):
    plain = dumps.extract(dumps.save(xml))
    assert plain.counts["links"] == 2
    assert dumps.extract(dumps.save(encode(xml), "other")).rows == plain.rows


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda xml: b"", "not a MediaWiki"),
        (lambda xml: b"<html>Too many requests</html>", "not a MediaWiki"),
        (lambda xml: xml[:90], "damaged header"),
        (lambda xml: xml[:-60], "truncated"),
        (lambda xml: bz2.compress(xml.encode())[:-20], "truncated"),
        (lambda xml: b"".join(streams(xml)[:-1]), "truncated"),
        (lambda xml: gzip.compress(xml.encode())[:-20], "truncated"),
        (lambda xml: xml.replace("</revision>", "", 1), "XML is broken"),
        (lambda xml: xml.encode("cp1252"), "not UTF-8"),
        (lambda xml: xml.replace("<ns>0", "<ns>1"), "no articles"),
        (lambda xml: "<mediawiki></mediawiki>", "no articles"),
    ],
)
def test_damage_is_named(dumps, xml, damage, cause):
    with pytest.raises(DumpError, match=cause):
        dumps.extract(dumps.save(damage(xml)))


def test_a_stream_with_a_damaged_start_is_not_passed_over(dumps):
    parts = streams(dumps.xml(dumps.page("A", "word " * 100_000), dumps.page("B"), dumps.page("C")))
    parts[3] = parts[3][:5] + b"?" + parts[3][6:]
    with pytest.raises(DumpError, match="damaged"):
        dumps.extract(dumps.save(b"".join(parts)), workers=2)


def test_a_page_past_the_limit_is_refused(dumps, monkeypatch):
    monkeypatch.setattr(dump_files, "MAX_PAGE_BYTES", 1 << 20)
    with pytest.raises(LimitError, match="page of over 1 MB"):
        dumps.extract(dumps.save(dumps.xml(dumps.page("A", "x" * 20_000_000))))


ELEMENTS = '<page> </page> <page/> <revision> </revision> <text> </text> <title> </title> <id> </id> 7 < > " <!--'


@given(st.lists(st.sampled_from([*ELEMENTS.split(), '<redirect title="a"/>'])).map("".join))
def test_any_xml_is_refused_or_gives_spans_inside_it(text):
    try:
        pages = find_pages(as_bytes(text.encode()))
    except MalformedXml:
        return
    assert len(pages.ids) <= text.count("</page")
    for start, end in [*pages.titles, *pages.texts, *pages.redirect_targets]:
        assert 0 <= start <= end <= len(text)


def test_the_sample_wiki_fits_the_least_memory(shared, tmp_path):
    """Its first file has no links, which misleads the query planner."""
    extraction = extract(find_dumps([shared / "enwiki-sample"]), tmp_path, memory=MIN_MEMORY)
    pages = sum(extraction.counts[table] for table in ("concepts", "redirects", "disambiguations"))
    assert pages + extraction.skipped["redirects that reach no article"] == 270_083 - 18
    assert extraction.counts["links"] > 1_600_000
