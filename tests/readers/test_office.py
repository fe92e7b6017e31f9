import io
import zipfile

import openpyxl
import pytest
from document_files import docx, pdf, saved, xlsx, zipped
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from namesakes.disambig.readers import read_bytes

SENTENCE = "José García plays in Málaga"


def texts(filename, data):
    return [document.problem or document.text for document in read_bytes(filename, data)]


def edited(data, *changes):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    for old, new in changes:
        assert any(old in content for content in members.values())
        members = {name: content.replace(old, new) for name, content in members.items()}
    return zipped(members)


def drawn(draw):
    canvas = Canvas(io.BytesIO())
    draw(canvas)
    return canvas.getpdfdata()


@pytest.mark.parametrize(("filename", "before"), [("a.pdf", b"junk\n"), ("misnamed.html", b""), ("a", b"\xef\xbb\xbf")])
def test_pdf(filename, before):
    (document,) = read_bytes(filename, before + pdf(SENTENCE, "Page two"))
    assert (document.text, document.title) == (f"{SENTENCE}\n\nPage two", "Report")


def test_a_hyphen_at_the_end_of_a_line_stays_where_it_belongs():
    def draw(canvas):
        text = canvas.beginText(50, 700)
        text.textLines("Ann Lloyd-\nJones and Bo Mc-\nCoy har-\nboured Xiao-\nming, or Xiao-ming")
        canvas.drawText(text)

    assert texts("a.pdf", drawn(draw)) == ["Ann Lloyd-Jones and Bo McCoy harboured Xiao-ming, or Xiao-ming"]


def test_accents_and_note_marks_that_are_printed_separately():
    def draw(canvas):
        text = canvas.beginText(50, 700)
        text.textOut("O´Neil M")
        text.setCharSpace(-4)
        text.textOut("¨")
        text.setCharSpace(0)
        text.textOut("uller")
        text.setRise(4)
        text.textOut("1")
        text.setRise(0)
        text.textOut(" Web2")
        canvas.drawText(text)

    assert texts("a.pdf", drawn(draw))[0].split() == ["O´Neil", "Müller", "1", "Web2"]


@pytest.mark.parametrize(("height", "outcome"), [(20, "OCR"), (400, "Case 12, page 1 of 3")])
def test_a_stamp_is_not_the_text_of_a_scan(height, outcome):
    def draw(canvas):
        canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 595, 842)
        canvas.drawString(200, height, "Case 12, page 1 of 3")

    assert outcome in texts("a.pdf", drawn(draw))[0]


def test_word():
    assert texts("a.docx", docx(SENTENCE, "left", "right")) == [f"{SENTENCE}\n\nleft\n\nright"]


def test_strict_word_with_tracked_changes_and_raised_text():
    runs = (
        b"<w:moveFrom><w:r><w:t>Ann Lee</w:t></w:r></w:moveFrom><w:moveTo><w:r><w:t>Ann Lee</w:t></w:r></w:moveTo>"
        b'<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1</w:t></w:r>'
        b"<w:r><w:ruby><w:rt><w:r><w:t>above</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>base</w:t></w:r></w:rubyBase></w:ruby></w:r>"
    )
    strict = (b"schemas.openxmlformats.org/wordprocessingml/2006/main", b"purl.oclc.org/ooxml/wordprocessingml/main")
    assert texts("a.docx", edited(docx("x", ""), (b"<w:r><w:t>x</w:t></w:r>", runs), strict)) == ["Ann Lee 1 base"]


def test_opendocument_text():
    from odf.opendocument import OpenDocumentText
    from odf.text import H, P, S, Span

    document, paragraph = OpenDocumentText(), P(text="José")
    for element in S(), Span(text="García"):
        paragraph.addElement(element)
    paragraph.addText(" plays in Málaga")
    for element in H(outlinelevel=1, text="Head"), paragraph:
        document.text.addElement(element)
    assert texts("a.odt", saved(document.write)) == [f"Head\n\n{SENTENCE}"]


def test_slides_come_in_order_with_their_notes():
    def slide(text):
        return f'<sld xmlns:a="a"><a:p><a:r><a:t>{text}</a:t></a:r><a:fld><a:t>7</a:t></a:fld></a:p></sld>'

    parts = {"ppt/notesSlides/notesSlide1.xml": "note", "ppt/slides/slide10.xml": "ten", "ppt/slides/slide2.xml": "two"}
    data = zipped({"[Content_Types].xml": "", **{name: slide(text) for name, text in parts.items()}})
    assert texts("a.pptx", data) == ["two\n\nten\n\nnote"]


def test_rtf():
    assert texts("a.doc", rb"{\rtf1\ansi\ansicpg1252 Jos\'e9 \u1048?\par Two}") == ["José И\n\nTwo"]


def test_excels_escapes_hidden_sheets_and_strict_format():
    book = openpyxl.Workbook()
    hidden = book.create_sheet()
    hidden.sheet_state = "hidden"
    for sheet, text in (book.active, "one_x000D_\ntwo"), (hidden, "three"):
        sheet.append(["id", "text"])
        sheet.append([1, text])
    assert texts("a.xlsx", saved(book.save)) == ["one\ntwo", "three"]
    strict = [
        (b"schemas.openxmlformats.org/spreadsheetml/2006/main", b"purl.oclc.org/ooxml/spreadsheetml/main"),
        (
            b"schemas.openxmlformats.org/officeDocument/2006/relationships",
            b"purl.oclc.org/ooxml/officeDocument/relationships",
        ),
    ]
    assert texts("a.xlsx", edited(xlsx([["text"], ["one"]]), *strict)) == ["one"]


@pytest.mark.parametrize(
    "download",
    [
        "Download Request: all\n\n  1 of 2 DOCUMENTS\n\nThe Post\n\nMay 1, 2001\n\nOne.\n\nLOAD-DATE: May 2\n\n"
        "  2 of 2 DOCUMENTS\nTwo.",
        "Documents (2)\nHeadline\nThe Post\n1 May 2001\nLength: 1 word\nBody\nOne.\nEnd of Document\n"
        "Two.\nEnd of Document\nPage 1",
    ],
)
def test_a_news_download_gives_its_articles(download):
    first, second = read_bytes("a.txt", download.encode())
    assert (first.text, first.fields["Source"], second.text) == ("One.", "The Post", "Two.")
