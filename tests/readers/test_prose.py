import gzip
import tarfile
from email.message import EmailMessage

import pytest
from document_files import docx, pdf, warc_response, zipped
from hypothesis import given
from hypothesis import strategies as st

from namesakes.disambig.readers import EMPTY, read_bytes
from namesakes.disambig.readers.html import read_html

SENTENCE = "José García plays in Málaga"


def one(filename, data):
    (document,) = read_bytes(filename, data)
    return document


def mail(subject="Concert", subtype="plain", charset="utf-8"):
    message = EmailMessage()
    message["From"] = "Zoë <sender@example.org>"
    message["Subject"] = subject
    message.set_content(SENTENCE if subtype == "plain" else f"<p>{SENTENCE}</p>", subtype, charset)
    message.add_attachment(b"left out", "application", "octet-stream", filename="a.bin")
    return message.as_bytes()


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


def test_a_declared_encoding_is_used():
    assert one("a.html", "<meta charset=koi8-r><p>Иван".encode("koi8-r")).text == "Иван"


def test_markdown_loses_its_marks():
    assert one("a.md", b"# Head\r\nA **bold**\r\n[link](https://example.org)").text == "Head\n\nA bold link"


@pytest.mark.parametrize("filename", ["a.pdf", "misnamed.html"])
def test_pdf(filename):
    document = one(filename, pdf(SENTENCE, "Page two"))
    assert (document.text, document.title) == (f"{SENTENCE}\n\nPage two", "Report")


def test_word():
    assert one("a.docx", docx(SENTENCE, "left", "right")).text == f"{SENTENCE}\n\nleft\n\nright"


@pytest.mark.parametrize("options", [{}, {"subtype": "html"}, {"charset": "iso-8859-1"}])
def test_mail(options):
    document = one("a.eml", mail(**options))
    assert document.title == "Concert"
    assert document.text.strip() == f"Zoë <sender@example.org>\n\n{SENTENCE}"


def test_mbox():
    box = b"".join(b"From a@example.org Mon Jan  1 00:00:00 2024\n" + mail(s) + b"\n" for s in "AB")
    assert [(d.id, d.title) for d in read_bytes("Inbox", box)] == [("1", "A"), ("2", "B")]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_warc_gives_the_fetched_pages(pack):
    url, html = "https://example.org/", "Content-Type: text/html"
    records = [
        warc_response(1, url, f"{html}; charset=koi8-r", "<p>Иван".encode("koi8-r")),
        warc_response(2, url, f"{html}\r\nContent-Encoding: gzip", gzip.compress(b"<p>again")),
        warc_response(3, url, f"{html}\r\nTransfer-Encoding: chunked", b"2\r\nin\r\n6\r\n parts\r\n0\r\n\r\n"),
        warc_response(4, url, html, b"Not found", "404 Not Found"),
        warc_response(5, url, "Content-Type: image/png", b"picture"),
    ]
    documents = read_bytes("crawl.warc.gz", b"".join(map(pack, records)))
    assert [(d.id, d.text) for d in documents] == [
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
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(600), ".docx"),
        ("a.rtf", rb"{\rtf1 x}", "RTF"),
        ("a.pptx", zipped({"[Content_Types].xml": b""}), "office"),
        ("a.html", bytes(range(256)), "no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_document_is_reported_and_returned(filename, data, cause, caplog):
    document = one(filename, data)
    assert (document.id, document.text) == (filename, "")
    assert cause in document.problem
    assert cause in caplog.text
