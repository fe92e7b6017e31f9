"""A library's MARC 21 records of books and of authorities, as XML or in the exchange format."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from typing import IO, Any
from xml.sax import make_parser
from xml.sax.handler import feature_namespaces

from ....graph.errors import InputError
from ..limits import MB
from ..participants import Participant, orcids_in
from .publication import Record, publication

_SUBJECTS = ("600", "610", "611", "630", "650", "651", "653", "655")
# Cataloguers end each part with a mark. The stop after an initial is no such mark.
_CLOSING_MARK = re.compile(r"(?:\s?[/:;=,]|(?<!\b[A-Z])\.)$")


def read_marcxml(stream: IO[bytes]) -> Iterator[Record]:
    from pymarc import XmlHandler

    handler = XmlHandler()  # type: ignore[no-untyped-call]
    parser: Any = make_parser()
    parser.setFeature(feature_namespaces, True)
    parser.setContentHandler(handler)
    while piece := stream.read(MB):
        parser.feed(piece)
        yield from (_record(record) for record in handler.records if record.fields)
        handler.records.clear()
    parser.close()


def read_marc(stream: Any) -> Iterator[Record | InputError]:
    from pymarc import MARCReader

    # It reports each odd indicator, and reads on.
    logging.getLogger("pymarc").setLevel(logging.ERROR)
    for record in MARCReader(stream, hide_utf8_warnings=True, utf8_handling="replace"):
        yield InputError("the MARC record is damaged") if record is None else _record(record)


def _record(record: Any) -> Record:
    controls = {field.tag: field.data or "" for field in record.get_fields("001", "008")}
    id = controls.get("001", "").strip()
    if str(record.leader)[6:7] == "z":
        return _authority(record, id)
    # An added entry with a title names another work.
    people = [field for field in record.get_fields("100", "700") if not field.get_subfields("t")]
    year = controls.get("008", "")[7:11]
    return publication(
        list(map(_author, people)),
        id=id,
        title=_first(record, "245", "abnp"),
        abstract="\n\n".join(_parts(record, ("520", "505"), "abt") + _parts(record, ("600",), "abcd")),
        venue=_first(record, "773", "t") or _first(record, "490 830 440", "a"),
        publisher=_first(record, "264 260", "b"),
        year=year if year.isdigit() else _first(record, "264 260", "c"),
        keywords=_parts(record, _SUBJECTS, "a"),
        classification=_first(record, "082 050", "a"),
        isbn=_first(record, "020", "a"),
        url=next((url for field in record.get_fields("856") for url in field.get_subfields("u")), None),
    )


def _authority(record: Any, id: str) -> Record:
    born, _, died = (_first(record, "100", "d") or "").partition("-")
    found = {
        "id": id,
        "name": _first(record, "100 110 151", "a"),
        "text": "\n\n".join(_parts(record, ("678", "670"), "ab")),
        "born": _first(record, "046", "f") or (born if born.isdigit() else None),
        "died": _first(record, "046", "g") or died,
        "place": _first(record, "370", "aec"),
        "keywords": _parts(record, ("372",), "a"),
        "affiliation": "; ".join(_parts(record, ("373",), "a")),
        "occupation": "; ".join(_parts(record, ("374",), "a")),
        "orcid": next(filter(None, map(_orcid, record.get_fields("024"))), None),
    }
    return {heading: value for heading, value in found.items() if value or heading == "text"}


def _author(field: Any) -> Participant:
    name = ", ".join(filter(None, (_joined(field, "ab"), _joined(field, "d"))))
    return Participant(name, _joined(field, "u") or None, _orcid(field))


def _orcid(field: Any) -> str | None:
    """An ISNI has the same form."""
    values = [value for value in field.get_subfields("0", "1", "a") if "orcid" in (value + field.get("2", "")).lower()]
    return next(iter(orcids_in(" ".join(values))), None)


def _joined(field: Any, codes: str) -> str:
    text = " ".join(" ".join(field.get_subfields(*codes)).split())
    return unicodedata.normalize("NFC", _CLOSING_MARK.sub("", text))


def _parts(record: Any, tags: tuple[str, ...], codes: str) -> list[str]:
    return list(filter(None, (_joined(field, codes) for tag in tags for field in record.get_fields(tag))))


def _first(record: Any, tags: str, codes: str) -> str | None:
    return next(iter(_parts(record, tuple(tags.split()), codes)), None)
