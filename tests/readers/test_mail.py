import struct
from email.message import EmailMessage

import pytest
from document_files import compound, docx

from namesakes.disambig.readers import Participant, evidence_of, read_bytes

SENTENCE = "José García plays in Málaga"


def mail(subject="Concert", subtype="plain", charset="utf-8", body=SENTENCE):
    message = EmailMessage()
    message["From"] = '"Ek, Zoë" <Zoe@example.org>'
    message["To"] = "ann.lee@example.org"
    message["Date"] = "Tue, 02 Jan 2024 10:00:00 +0000"
    message["Subject"] = subject
    message.set_content(body if subtype == "plain" else f"<p>{body}</p>", subtype, charset)
    return message


def read(message):
    return [(document.id, document.text) for document in read_bytes("a.eml", message.as_bytes())]


@pytest.mark.parametrize("options", [{}, {"subtype": "html"}, {"charset": "iso-8859-1"}])
def test_headers_are_fields_and_not_text(options):
    (document,) = read_bytes("a.eml", mail(**options).as_bytes())
    found = evidence_of(document)
    assert (document.title, document.text, found.year, found.authors) == ("Concert", SENTENCE, 2024, [])
    assert found.correspondents == [
        Participant("Ek, Zoë", email="zoe@example.org"),
        Participant("Ann Lee", email="ann.lee@example.org"),
    ]


@pytest.mark.parametrize(
    ("filename", "wrap"),
    [
        ("12.", lambda data: b"X-Folder: inbox\n" + data),
        ("a.txt", lambda data: data.replace(b"\n", b"\r\n")),
        ("a.emlx", lambda data: b"%d  \n%s<?xml version='1.0'?><plist/>" % (len(data), data)),
        ("a.eml", lambda data: b'To: <@>, "a:;[\nCc: =?x?b?!?= \xe9\n' + data),
    ],
)
def test_a_message_is_read_however_it_was_kept(filename, wrap):
    (document,) = read_bytes(filename, wrap(mail().as_bytes()))
    assert (document.title, document.text) == ("Concert", SENTENCE)
    assert evidence_of(document).correspondents[0].name == "Ek, Zoë"


def test_every_part_of_the_body_is_read_and_attachments_are_documents():
    message = mail(body="See below.")
    message.add_attachment(b"\x89PNG", "image", "png", disposition="inline", filename="a.png")
    message.add_attachment("More", disposition="inline")
    message.add_attachment(mail("Inner"), disposition="inline")
    message.add_attachment(mail(body="Attached"))
    for text in "one", "two":
        message.add_attachment(docx(text, ""), "application", "octet-stream", filename="../cv.docx")
    assert read(message) == [
        ("a.eml", f"See below.\n\nMore\n\nInner\n\n{SENTENCE}"),
        ("a.eml/message.eml", "Attached"),
        ("a.eml/.._cv.docx", "one"),
        ("a.eml/.._cv (2).docx", "two"),
    ]


def test_parts_that_break_the_standard():
    data = (
        "Subject: x\nContent-Type: multipart/mixed; boundary=b\n\n"
        "--b\nContent-Disposition: attachment; filename=grüß.txt\n\nAttached\n"
        "--b\nContent-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\nU3ViamVjdDogaGkKCkFubiBMZWU=\n--b--"
    )
    found = [(document.id, document.text) for document in read_bytes("a.eml", data.encode())]
    assert found == [("a.eml", "hi\n\nAnn Lee"), ("a.eml/grüß.txt", "Attached")]


@pytest.mark.parametrize(
    "text", ["From: Bo <bo@example.org>\nRe: Ann Lee\n\nA memo", "Ann Lee wrote it.\n@book{k, title={A}}\nShe sings."]
)
def test_a_text_that_only_resembles_another_format_stays_whole(text):
    assert read_bytes("a.txt", text.encode())[0].text == text


def test_of_two_versions_the_one_that_says_something_is_read():
    message = mail(body="See HTML")
    message.add_alternative(f"<p>{SENTENCE}", "html")
    assert read(message) == [("a.eml", SENTENCE)]


def test_a_legal_footer_is_no_part_of_the_text():
    own = "This message is confidential: Ann Lee resigns.\n\nBo Ek\nLund Cellos"
    footer = "This email is confidential and intended solely for\nthe addressee. If you got it in error, delete it."
    assert read(mail(body=f"{own}\n{footer}\n\nSent from my iPhone")) == [("a.eml", own)]


def test_mbox():
    box = b"".join(b"From a@example.org Mon Jan  1 00:00:00 2024\n" + mail(s).as_bytes() + b"\n" for s in "AB")
    assert [(d.id, d.title) for d in read_bytes("Inbox", box)] == [("1", "A"), ("2", "B")]


def test_a_saved_page_has_its_address_and_no_sender():
    data = b"From: <Saved by Blink>\nContent-Type: text/html\nContent-Location: https://example.org/a\n\n<p>Text"
    (page,) = read_bytes("a.mhtml", data)
    assert (page.text, page.url, page.fields) == ("Text", "https://example.org/a", {})


def test_outlook():
    def storage(header_size, numbers, texts):
        table = bytes(header_size) + b"".join(struct.pack("<2xH4xQ", *pair) for pair in numbers.items())
        streams = {f"__substg1.0_{id:04X}001F": text.encode("utf-16-le") for id, text in texts.items()}
        return {"__properties_version1.0": table, **streams}

    tree = storage(32, {0x39: 133486632000000000}, {0x37: "Concert", 0x1000: SENTENCE, 0xC1A: "Ek, Zoë", 0xC1F: "/O=X"})
    tree["__recip_version1.0_#00000000"] = storage(8, {0xC15: 2}, {0x3001: "Ann Lee", 0x39FE: "al@example.org"})
    tree["__attach_version1.0_#00000000"] = storage(8, {}, {0x3707: "cé.txt"}) | {"__substg1.0_37010102": b"a" * 4096}
    tree["__attach_version1.0_#00000001"] = storage(8, {}, {}) | {
        "__substg1.0_3701000D": storage(24, {}, {0x1000: "Old"})
    }
    message, attachment = read_bytes("a.msg", compound(tree))
    assert (message.title, message.text) == ("Concert", f"{SENTENCE}\n\nOld")
    assert (message.fields["Cc"], message.fields["Date"][:10]) == ('"Ann Lee" <al@example.org>', "2024-01-02")
    assert [one.name for one in evidence_of(message).correspondents] == ["Ek, Zoë", "Ann Lee"]
    assert (attachment.id, attachment.text) == ("a.msg/cé.txt", "a" * 4096)
