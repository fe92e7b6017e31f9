"""The people whom a record lists, from the many ways in which exports write such a list."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from email.utils import getaddresses
from typing import Any

from ...graph.text.folding import fold
from .cells import cell_text

_ORCID = re.compile(r"(?<![\d-])(\d{4})[- ]?(\d{4})[- ]?(\d{4})[- ]?(\d{3}[\dXx])(?!\d)")
_EMAIL = re.compile(r"[\w.+'-]{1,64}@(?:[\w-]{1,63}\.){1,8}[A-Za-z]{2,24}")
_SEPARATOR = re.compile(r"[;|\n]")
_AND = re.compile(r",? (?:and|&) ")
_SCOPUS_ID = re.compile(r" ?\(\d{5,}\)$")
_NOBODY = re.compile(r"(?:et\.? al|others|anon(?:ymous)?|\[.*\]|n/?a|unknown)\.?", re.IGNORECASE)
_INITIALS = r"(?:[A-ZÀ-ÞĀ-Ž]\.?[ -]?){1,4}"
_INITIALS_LAST = re.compile(rf"([^,.]*[^\W\dA-Z_]) ({_INITIALS})")
_NO_NAME_ALONE = re.compile(rf"{_INITIALS}|(?:Jr|Sr|II|III|IV|PhD|MD)\.?|[^,]{{0,9}}\d{{3,4}}[^,]{{0,12}}")
_ADDRESS_OF_SOME = re.compile(r"\[([^\[\]]*)\]([^\[]*)")


@dataclass(frozen=True)
class Participant:
    """An author, a sender or a recipient, with what the record says of this one alone."""

    name: str
    affiliation: str | None = None
    orcid: str | None = None
    email: str | None = None


def orcids_in(text: str) -> list[str]:
    return ["-".join(groups).upper() for groups in _ORCID.findall(text) if groups != ("0000",) * 4]


def emails_in(text: str) -> list[str]:
    return [email.lower() for email in _EMAIL.findall(text)] if "@" in text else []


def one_line(value: Any) -> str:
    if isinstance(value, Mapping):
        value = value.get("name") or value.get("display_name") or list(value.values())
    if isinstance(value, list):
        return "; ".join(filter(None, map(one_line, value)))
    return " ".join(cell_text(value).split())


def listed_authors(value: Any) -> list[Participant]:
    """From a list of names or of objects, or from one cell."""
    if isinstance(value, list):
        found = [author for item in value for author in _listed(item)]
    else:
        found = _listed(value) if isinstance(value, Mapping) else list(map(Participant, _split(cell_text(value))))
    found = [replace(author, name=_SCOPUS_ID.sub("", author.name)) for author in found]
    return _inverted([author for author in found if fold(author.name) and not _NOBODY.fullmatch(author.name)])


def correspondents(header: Any) -> list[Participant]:
    """A bare address such as `ellen.marsh@example.org` is named by its first part."""
    found = []
    for name, address in getaddresses([one_line(header).replace(";", ",")]):
        email = next(iter(emails_in(address)), None)
        if name := name.strip("' ") or (re.sub(r"[._]+", " ", email.partition("@")[0]).title() if email else address):
            found.append(Participant(name, email=email))
    return found


def with_aligned(authors: Sequence[Participant], detail: str, values: Sequence[str | None]) -> list[Participant]:
    """Values that are given in the authors' order, if there is one for each."""
    if len(values) != len(authors):
        return list(authors)
    changes: list[dict[str, Any]] = [{detail: value} if value else {} for value in values]
    return [replace(author, **change) for author, change in zip(authors, changes, strict=True)]


def with_named(authors: Sequence[Participant], detail: str, pairs: Sequence[tuple[str, str]]) -> list[Participant]:
    """Values that are given beside a name, which may be spelt more or less fully than in the list of authors."""
    places: dict[str, list[int]] = {}
    for at, author in enumerate(authors):
        for key in dict.fromkeys(_keys(author.name)):
            places.setdefault(key, []).append(at)
    values: list[dict[str, None]] = [{} for _ in authors]
    for name, value in pairs:
        if len(found := next((places[key] for key in _keys(name) if key in places), [])) == 1:
            values[found[0]][value] = None
    return with_aligned(authors, detail, ["; ".join(own) for own in values])


def bracketed_addresses(text: str) -> list[tuple[str, str]]:
    """Web of Science: `[Marsh, Ellen; Reed, Tom] Univ Leeds, England; [Voss, Raj] ...`."""
    found = _ADDRESS_OF_SOME.findall(text)
    return [(name, address.strip(" ;.")) for names, address in found for name in names.split(";")]


def addresses_after_names(text: str) -> list[str | None]:
    """Scopus: `Marsh E., Leeds, England; Reed, T., York, England`."""
    found: list[str | None] = []
    for entry in text.split("; "):
        parts = entry.split(", ")
        surname_alone = not _INITIALS_LAST.fullmatch(parts[0])
        found.append(", ".join(parts[1 + surname_alone :]) or None)
    return found


def _keys(name: str) -> Iterator[str]:
    surname, _, given = name.partition(",")
    yield fold(name).replace(" ", "")
    yield f"{fold(surname)},{fold(given)[:1]}"


def _listed(item: Any) -> list[Participant]:
    if not isinstance(item, Mapping):
        return [Participant(" ".join(name.split())) for name in _SEPARATOR.split(cell_text(item))]
    parts = {str(key).lower().replace("_", "").replace("-", ""): one_line(value) for key, value in item.items()}

    def first(*keys: str) -> str:
        return next(filter(None, map(parts.get, keys)), "")

    family = f"{first('nondroppingparticle')} {first('family', 'lastname', 'last', 'surname')}".strip()
    given = f"{first('given', 'firstname', 'first', 'forename')} {first('droppingparticle')}".strip()
    name = ", ".join(filter(None, (family, given, first("suffix")))) if family else ""
    orcid, email = orcids_in(first("orcid")), emails_in(first("email"))
    affiliation = first("affiliation", "affiliations", "org") or None
    name = name or first("name", "literal", "fullname", "displayname")
    return [Participant(name, affiliation, next(iter(orcid), None), next(iter(email), None))]


def _split(cell: str) -> list[str]:
    if cell.startswith(("['", '["')) and cell.endswith("]"):  # A list that pandas wrote into a CSV file.
        return [single or double for single, double in re.findall(r"'([^']*)'|\"([^\"]*)\"", cell)]
    if _SEPARATOR.search(cell):
        return [" ".join(name.split()).removeprefix("and ") for name in _SEPARATOR.split(cell)]
    return [name for part in _AND.split(" ".join(cell.split())) for name in _at_commas(part)]


def _at_commas(text: str) -> list[str]:
    """A comma parts two names, as in `Marsh E, Reed T`, or the halves of one, as in `Marsh, Ellen`."""
    parts = list(filter(None, map(str.strip, text.split(","))))
    if len(parts) == 2 and " " not in parts[1] and not _NOBODY.fullmatch(parts[1]):
        return [", ".join(parts)]
    names: list[list[str]] = []
    for part in parts:
        after_surname = names and len(names[-1]) == 1 and " " not in names[-1][0]
        if after_surname or (names and _NO_NAME_ALONE.fullmatch(part)):
            names[-1].append(part)
        else:
            names.append([part])
    return [", ".join(name) for name in names]


def _inverted(authors: list[Participant]) -> list[Participant]:
    """`Reed TJ` becomes `Reed, T. J.`, unless the capitals may all be surnames, as in `Wei LI`."""
    matches = [_INITIALS_LAST.fullmatch(author.name) for author in authors]
    if not any(
        match and ("." in match[2] or len(match[2]) == 1 or not set(match[2]) & set("AEIOU")) for match in matches
    ):
        return authors
    return [
        replace(author, name=f"{match[1]}, {'. '.join(filter(str.isalpha, match[2]))}.") if match else author
        for author, match in zip(authors, matches, strict=True)
    ]
