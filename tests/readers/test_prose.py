import gzip
import tarfile

import pytest
from document_files import compound, pdf, warc_response, zipped
from hypothesis import given
from hypothesis import strategies as st

from namesakes.disambig.readers import EMPTY, iter_piles, read_bytes
from namesakes.disambig.readers.prose.html import read_html

SENTENCE = "José García plays in Málaga"


def one(filename, data):
    (document,) = read_bytes(filename, data)
    return document


def test_a_page_gives_its_title_address_and_blocks():
    page = read_html(
        b"<title> A\n title </title><link rel=canonical href='https://example.org/a'><style>p{}</style>"
        b"<script>hidden()</script><div>one\n <b>bold</b>ly</div><div>two &amp; &lt;b&gt;</div>"
        b"<table><tr><td>left<td>right</table><ul><li>item<li>next</ul><pre>wrapped\nline</pre>",
        "a",
    )
    assert (page.id, page.title, page.url) == ("a", "A title", "https://example.org/a")
    blocks = ["one boldly", "two & <b>", "left", "right", "item", "next", "wrapped\nline"]
    assert page.text.split("\n\n") == blocks


def test_only_a_web_address_is_kept():
    assert read_html(b"<link rel=canonical href='javascript:run()'>x", "a").url is None


def test_a_page_of_frames_gives_its_alternative():
    page = b"<frameset><frame src=a><noframes><body><p>Home page</body></noframes></frameset>"
    assert read_html(page, "a").text == "Home page"


def test_a_long_page_reads_like_a_short_one():
    block = b"<p><A title='a > b'>Jor<i>dan</i></A> & <font size=2>co"
    assert read_html(block * 1000, "a").text == "\n\n".join([read_html(block, "a").text] * 1000)


@given(st.lists(st.sampled_from(["<", ">", "</", "pre", "table", "noframes", "b", "&", "é", "\0", " ", "<!--"])))
def test_broken_markup_is_read(pieces):
    assert read_html("".join(pieces).encode(), "a").problem is None


def test_every_weps_page_is_read(shared):
    with tarfile.open(shared / "weps" / "weps1-train.tar.xz", "r|xz") as archive:
        pages = [read_html(archive.extractfile(m).read(), m.name) for m in archive if m.name.endswith(".html")]
    assert len(pages) == 3477
    assert not [page.id for page in pages if page.problem]
    assert sum(not page.text for page in pages) < 90


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [SENTENCE, "Müller", "è un attore, città", "Jordan’s “shot” – £5"])
@pytest.mark.parametrize("filename", ["a.txt", "A.HTML", "a.md", "no ending"])
def test_encodings_give_the_same_text(filename, text, encoding):
    assert one(filename, text.encode(encoding)).text == text


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("koi8-r", "koi8-r", "Иван"),
        ("ISO-8859-13", "iso8859-13", "Jānis Bērziņš"),
        ("iso-8859-4", "iso8859-4", "Jānis Bērziņš"),
        ("ISO-2022-JP", "iso2022_jp", "山田太郎"),
        ("Shift_JIS", "cp932", "髙橋①"),
        ("ks_c_5601-1987", "cp949", "김똠방"),
        ("gb2312", "gb18030", "王喆𠮷"),
        ("iso-8859-1", "utf-8", "Müller"),
        ("utf-8", "cp1252", "Müller"),
        ("utf-16", "ascii", "Miller"),
    ],
)
def test_a_declared_encoding_is_used_as_browsers_use_it(label, codec, text):
    assert one("a.html", f"<!--{' ' * 2000}--><meta charset={label}><p>{text}".encode(codec)).text == text
    assert one("a.eml", f"Content-Type: text/plain; charset={label}\n\n{text}".encode(codec)).text == text


def test_one_broken_byte_spoils_no_other():
    assert one("a.txt", "Иван Петров ".encode() + b"\xff").text == "Иван Петров \ufffd"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Ann Lee<sup>1</sup>, Bo Ek<sup><a href=#>a</a></sup>", "Ann Lee 1, Bo Ek a"),
        ("<sup>2</sup>Leeds, 1<sup>st</sup> M<sup>c</sup>Coy", "2 Leeds, 1st McCoy"),
        ("<span>Ann Lee</span><span>Cellist</span>", "Ann Lee Cellist"),
        ("<a href=a>home</a><a href=b>news</a>", "home news"),
        ("<b>L</b>ee <b>Mc</b>Coy <span>Mar</span><span>sh</span>", "Lee McCoy Marsh"),
        ("<ruby>山<rp>(</rp><rt>やま</rt><rp>)</rp>田<rt>だ</rt></ruby>", "山田"),
    ],
)
def test_words_are_parted_as_the_eye_parts_them(markup, text):
    assert one("a.html", markup.encode()).text == text


def test_a_pages_furniture_is_left_out_unless_it_bears_the_name():
    page = one(
        "a.html",
        b"<body class='cookie-notice'><div class='cookie-bar'>We use cookies</div>"
        b"<nav>Home</nav><header>Courier</header>"
        b"<article><header>By Bo Ek</header><p>A fine concert was given on Friday in the hall.</article>"
        b"<ul id=menu><li>Shop</ul><aside>Weather</aside><footer><p>Terms<p>Site of Ann Lee</footer>",
    )
    assert page.text == "By Bo Ek\n\nA fine concert was given on Friday in the hall."
    [(_, [named])] = iter_piles([page], "Ann Lee")
    assert named.text == f"{page.text}\n\nSite of Ann Lee"


@pytest.mark.parametrize(
    "markup", [b"<nav>All there is</nav>", b"<div id=menu>All there is", b"<header><h1>All there is"]
)
def test_a_page_is_not_lost_in_its_furniture(markup):
    assert one("a.html", markup).text == "All there is"


def test_markdown_loses_its_marks():
    assert one("a.md", b"# Head\r\nA **bold**\r\n[link](https://example.org)").text == "Head\n\nA bold link"


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_warc_gives_the_fetched_pages(pack):
    url, html = "https://example.org/", "Content-Type: text/html"
    records = [
        warc_response(0, url, f"{html}\r\nContent-Encoding: gzip", b"<p>unpacked"),
        warc_response(1, url, f"{html}; charset=koi8-r", "<p>Иван".encode("koi8-r")),
        warc_response(2, url, f"{html}\r\nContent-Encoding: gzip", gzip.compress(b"<p>again")),
        warc_response(3, url, f"{html}\r\nTransfer-Encoding: chunked", b"2\r\nin\r\n6\r\n parts\r\n0\r\n\r\n"),
        warc_response(4, url, html, b"Not found", "404 Not Sourced"),
        warc_response(5, url, "Content-Type: image/png", b"picture"),
    ]
    documents = read_bytes("crawl.warc.gz", b"".join(map(pack, records)))
    assert [(d.id, d.text) for d in documents] == [
        ("urn:test:0", "unpacked"),
        ("urn:test:1", "Иван"),
        ("urn:test:2", "again"),
        ("urn:test:3", "in parts"),
    ]
    assert {document.url for document in documents} == {url}


@pytest.mark.parametrize(("missing", "problems"), [(4, []), (200, ["the WARC file is cut short"])])
def test_a_warc_that_is_cut_short_says_so(missing, problems):
    records = [warc_response(at, "urn:page", "Content-Type: text/plain", b"word " * 100) for at in range(2)]
    documents = read_bytes("crawl.warc", b"".join(records)[:-missing])
    assert [document.problem for document in documents] == [None, None, *problems]


@pytest.mark.parametrize(
    ("filename", "data", "cause"),
    [
        ("a.txt", b" \r\n", EMPTY),
        ("a.pdf", pdf(""), "OCR"),
        ("a.pdf", pdf("secret", encrypt="word"), "password"),
        ("a.pdf", b"%PDF-1.7 cut", "format"),
        ("a.docx", b"not Word", "damaged"),
        ("a.doc", compound({"WordDocument": b"x"}), ".docx"),
        ("a.vsdx", zipped({"[Content_Types].xml": b""}), "office"),
        ("a.html", bytes(range(256)), "no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_document_is_reported_and_returned(filename, data, cause, caplog):
    document = one(filename, data)
    assert (document.id, document.text) == (filename, "")
    assert cause in document.problem
    assert cause in caplog.text
