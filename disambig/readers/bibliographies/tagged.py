"""Formats with a tag at the start of each line: RIS, PubMed's MEDLINE, and Web of Science's plain text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..participants import Participant, orcids_in
from .publication import Record, publication, pubmed_address

_Lines = list[tuple[str, list[str]]]
"""Each tag of a record, in order, with its line and those that continue it."""

_RIS = re.compile(r"([A-Z][A-Z0-9]) {1,2}[-–](?: |$)(.*)")
_MEDLINE = re.compile(r"(?=.{4}[-–])([A-Z]{2,4}) *[-–](?: |$)(.*)")
_WEB_OF_SCIENCE = re.compile(r"([A-Z][A-Z0-9])(?: |$)(.*)")
_ONE_A_LINE = ("AU", "AF", "BA", "BE", "BF", "CA", "C1", "CR", "GP")
_NOT_AUTHORS = ("CN", "ED", "FED", "FIR", "IR")


def read_ris(lines: Iterable[str]) -> Iterator[Record]:
    for record in _records(lines, _RIS, "TY"):
        tags = _Tags(record)
        keywords = [line for tag, more in record if tag == "KW" for line in more]
        tags.every("KW")
        known = {
            "id": tags.first("ID"),
            "title": tags.first("TI", "T1", "CT", "BT"),
            "abstract": tags.first("AB", "N2"),
            "venue": tags.first("JF", "T2", "JO", "JA", "J2", "BT"),
            "year": tags.first("PY", "Y1", "DA"),
            "affiliation": "; ".join(tags.every("AD")),
            "keywords": keywords,
            "publisher": tags.first("PB"),
            "doi": tags.first("DO"),
            "url": tags.first("UR"),
        }
        authors = tags.every("AU", "A1") or tags.every("A2", "ED")
        yield publication(list(map(Participant, authors)), tags.rest(), **known)


def read_medline(lines: Iterable[str]) -> Iterator[Record]:
    for record in _records(lines, _MEDLINE, "PMID"):
        tags = _Tags(record)
        tags.every("FAU", "AU", "AD", "AUID")
        identifiers = tags.every("AID", "LID")
        known = {
            "id": (pmid := tags.first("PMID")),
            "title": tags.first("TI", "BTI"),
            "abstract": tags.first("AB"),
            "venue": tags.first("JT", "TA", "BTI"),
            "year": tags.first("DP"),
            "keywords": [term.replace("*", "").partition("/")[0] for term in tags.every("MH", "OT")],
            "doi": next((one.removesuffix(" [doi]") for one in identifiers if one.endswith(" [doi]")), None),
            "url": pubmed_address(pmid),
        }
        yield publication(_medline_authors(record), tags.rest(), **known)


def read_web_of_science(lines: Iterable[str]) -> Iterator[Record]:
    """Under the tags that head its tab-delimited export."""
    for record in _records(lines, _WEB_OF_SCIENCE, "PT"):
        yield {"AU": None} | {tag: ("; " if tag in _ONE_A_LINE else " ").join(more) for tag, more in record}


def _records(lines: Iterable[str], tagged: re.Pattern[str], opening: str) -> Iterator[_Lines]:
    record: _Lines = []
    for line in lines:
        match = tagged.match(line.lstrip("\ufeff").rstrip())
        if match and match[1] in (opening, "ER") and record:
            yield record
            record = []
        if match and (record or match[1] == opening):
            record.append((match[1], [match[2].strip()]))
        elif record and line.strip():
            record[-1][1].append(line.strip())
    if record:
        yield record


def _medline_authors(record: _Lines) -> list[Participant]:
    """An author's address and identifier follow the name. Older files give the first author's before all names."""
    naming = "FAU" if any(tag == "FAU" for tag, _ in record) else "AU"
    authors: list[Participant] = []
    addresses: dict[int, list[str]] = {}
    is_author = True
    for tag, lines in record:
        value = " ".join(lines)
        if tag == naming:
            authors.append(Participant(value))
        if tag == naming or tag in _NOT_AUTHORS:
            is_author = tag == naming
        elif tag == "AD" and is_author:
            addresses.setdefault(max(len(authors) - 1, 0), []).append(value)
        elif tag == "AUID" and is_author and authors and value.startswith("ORCID"):
            authors[-1] = replace(authors[-1], orcid=next(iter(orcids_in(value)), None))
    return [replace(author, affiliation="; ".join(addresses.get(at, [])) or None) for at, author in enumerate(authors)]


class _Tags:
    """A record's values, each of which is given out once."""

    def __init__(self, record: _Lines) -> None:
        self._values: dict[str, list[str]] = {}
        for tag, lines in record:
            if value := " ".join(lines).strip():
                self._values.setdefault(tag, []).append(value)

    def first(self, *tags: str) -> str | None:
        return next((self._values.pop(tag)[0] for tag in tags if tag in self._values), None)

    def every(self, *tags: str) -> list[str]:
        return [value for tag in tags for value in self._values.pop(tag, [])]

    def rest(self) -> Record:
        return {tag: "; ".join(values) for tag, values in self._values.items()}
