import pytest

from namesakes.disambig.readers import read_documents


@pytest.mark.parametrize(
    ("case", "count", "text"),
    [
        ("author-superscript", 1, "Ellen Marsh 1"),
        ("bad-warc-record/plain-*", 8, "Michael Jordan teaches."),
        ("mail-not-recognised", 3, "Die Cellistin Anna Müller spielt am Freitag."),
        ("mail-split-body", 3, "Cellist Ellen Marsh opened"),
        ("many-records-one-file", 12, ""),
        ("mhtml-address", 1, "Anna Müller spielt Cello."),
        ("pdf-hyphenated-surname", 1, "Mary Lloyd-Jones"),
    ],
)
def test_each_document_has_its_text(shared, case, count, text):
    documents = read_documents(shared / "hard-cases" / case)
    assert [text in document.text and not document.problem for document in documents] == [True] * count


def test_arabic_comes_in_reading_order(shared):
    printed, source = read_documents(shared / "hard-cases" / "pdf-arabic-reversed")
    assert printed.text == source.text


def test_a_bad_record_of_a_crawl_is_reported_alone(shared):
    documents = read_documents(shared / "hard-cases" / "bad-warc-record" / "trunc-chunk.warc")
    assert [bool(document.problem) for document in documents] == [False, True, False, False]
