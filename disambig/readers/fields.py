"""What a document's fields say, whichever export wrote them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import lru_cache
from typing import Any

from ..document import Document
from .cells import cell_text
from .headings import EVIDENCE_HEADINGS, heading_keys
from .participants import (
    Participant,
    addresses_after_names,
    bracketed_addresses,
    correspondents,
    emails_in,
    listed_authors,
    one_line,
    orcids_in,
    with_aligned,
    with_named,
)

_HEADINGS = EVIDENCE_HEADINGS | {
    "author_affiliations": "authoraffiliations authorshipsrawaffiliationstrings",
    "author_orcids": "authororcids authorshipsauthororcid",
    "named_affiliations": "authorswithaffiliations",
    "of_everyone": "orcids orcidnumbers emails emailaddresses authoremail",
    "correspondence": "correspondenceaddress",
    "publisher": "publisher",
    "sender": "from",
    "recipients": "to cc bcc forwarded",
}
_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_PLACEHOLDER = re.compile(r"(?i)\W*+(?:n/?a|nan|null|none|unknown|not (?:available|known|given)|s\.n|n\.d)?\W*")
_BETWEEN_KEYWORDS = re.compile(r"[;|\n]")


@dataclass(frozen=True)
class Evidence:
    """`affiliation`, `orcid` and `email` are the row's own. Those of one author are in `credits`."""

    credits: list[Participant] = field(default_factory=list)
    """The authors, in order."""
    correspondents: list[Participant] = field(default_factory=list)
    """A message's sender, and then its recipients."""
    venue: str | None = None
    year: int | None = None
    affiliation: str | None = None
    keywords: list[str] = field(default_factory=list)
    orcid: str | None = None
    email: str | None = None
    born: str | None = None
    """A date as it is written; see `year_in`."""
    died: str | None = None
    occupation: str | None = None
    place: str | None = None

    @property
    def authors(self) -> list[str]:
        return [author.name for author in self.credits]

    @property
    def participants(self) -> list[Participant]:
        """Everyone whom the document names outside its text."""
        return [*self.credits, *self.correspondents]

    def about(self, bearer: Participant) -> Evidence:
        """With that participant's own affiliation, ORCID and address, where the record tells them from the others'."""
        told_apart = any(author.affiliation for author in self.credits)
        affiliation = bearer.affiliation or (None if told_apart else self.affiliation)
        email = bearer.email or next(iter(emails_in(bearer.affiliation or "")), None) or self.email
        return replace(self, affiliation=affiliation, orcid=bearer.orcid or self.orcid, email=email)

    def __bool__(self) -> bool:
        """A date and some addressees make no record."""
        return any(value for name, value in vars(self).items() if name not in ("year", "correspondents"))


def evidence_of(document: Document) -> Evidence:
    if not document.fields:
        return Evidence()
    found = {
        name: [value for heading in headings if _is_given(value := document.fields[heading])]
        for name, headings in _headings_by_field(tuple(document.fields)).items()
    }

    authors = _credits(found)

    def first(name: str) -> str | None:
        return next(filter(None, map(one_line, found[name])), None)

    def only(name: str, values: list[str]) -> str | None:
        """A list for all the authors says nothing of one."""
        is_own = len(values) == 1 and (len(authors) < 2 or found[name][0] not in found["of_everyone"])
        return values[0] if is_own else None

    affiliation = first("affiliation")
    if affiliation and (addresses := bracketed_addresses(affiliation)) and affiliation.startswith("["):
        affiliation = "; ".join(dict.fromkeys(address for _, address in addresses))
    is_mail = "Message-ID" in document.fields or "@" in one_line(found["sender"] + found["recipients"])
    return Evidence(
        credits=authors,
        correspondents=[
            one for header in found["sender"] + found["recipients"] if is_mail for one in correspondents(header)
        ],
        venue=first("venue"),
        year=next(filter(None, map(year_in, map(one_line, found["year"]))), None),
        affiliation=affiliation,
        keywords=list(dict.fromkeys(keyword for value in found["keywords"] for keyword in _keywords(value))),
        orcid=only("orcid", orcids_in(first("orcid") or "")),
        email=only("email", emails_in(first("email") or "")),
        born=_date(first("born")),
        died=_date(first("died")),
        occupation=first("occupation"),
        # That of a publication is its publisher's.
        place=None if authors and found["publisher"] else ", ".join(map(one_line, found["place"])) or None,
    )


def year_in(written: str | None) -> int | None:
    match = _YEAR.search(written or "")
    return int(match[1]) if match else None


def _is_given(value: Any) -> bool:
    """Two rows that say "n/a" have nothing in common."""
    return value not in (None, []) and not (isinstance(value, str) and _PLACEHOLDER.fullmatch(value))


def _date(written: str | None) -> str | None:
    """A spreadsheet's cell that has lost its format shows a count of days."""
    is_serial = written and re.fullmatch("[1-5][0-9]{4}", written)
    return (date(1899, 12, 30) + timedelta(int(written or 0))).isoformat() if is_serial else written


@lru_cache(maxsize=256)
def _headings_by_field(headings: tuple[str, ...]) -> dict[str, list[str]]:
    """A field's own name is the only heading that counts, where it is there: `--column` puts it there."""
    by_key = dict(zip(heading_keys(headings), headings, strict=True))
    return {
        name: [name] if name in headings else [by_key[key] for key in usual.split() if key in by_key]
        for name, usual in _HEADINGS.items()
    }


def _credits(found: Mapping[str, list[Any]]) -> list[Participant]:
    authors = next(filter(None, map(listed_authors, found["authors"])), [])
    for value in found["named_affiliations"]:
        authors = with_aligned(authors, "affiliation", addresses_after_names(one_line(value)))
    for value in found["author_affiliations"]:
        authors = with_aligned(authors, "affiliation", _each(value))
    for value in found["affiliation"]:
        authors = with_named(authors, "affiliation", bracketed_addresses(one_line(value)))
    for value in found["author_orcids"]:
        authors = with_aligned(authors, "orcid", [next(iter(orcids_in(one)), None) for one in _each(value)])
    for value in found["orcid"]:
        entries = [entry.partition("/") for entry in one_line(value).split(";")]
        authors = with_named(authors, "orcid", [(name, one) for name, _, rest in entries for one in orcids_in(rest)])
    for value in found["correspondence"]:
        authors = with_named(authors, "email", _corresponding(one_line(value)))
    return authors


def _each(value: Any) -> list[str]:
    return list(map(one_line, value if isinstance(value, list) else cell_text(value).split("|")))


def _corresponding(text: str) -> list[tuple[str, str]]:
    """Scopus: `E. Marsh; Leeds, England; email: em@example.org; T. Reed; ...`, or with `Marsh, E.`."""
    pairs, name = [], ""
    for part in text.split("; "):
        if emails := emails_in(part):
            given, _, surname = name.rpartition(". ")
            pairs.append((name if "," in name else f"{surname}, {given}", emails[0]))
        name = "" if emails else name or part
    return pairs


def _keywords(value: Any) -> list[str]:
    if isinstance(value, list):
        return list(filter(None, map(one_line, value)))
    text = cell_text(value)
    parts = _BETWEEN_KEYWORDS.split(text) if _BETWEEN_KEYWORDS.search(text) else text.split(",")
    return list(filter(None, map(one_line, parts)))
