"""What is known of a subject, put as a text or as a record, so that it is judged like any other document."""

import re
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from ...graph.text.tokens import tokenise
from ..document import Document
from ..names.bearers import Bearer, unmentioned
from ..names.finding import BearerFinder
from ..names.identity import Identity
from ..names.life import DATE, life_dates
from ..names.parsing import parse_name, years_in_name
from ..pile import with_fields
from ..readers.fields import Evidence, evidence_of
from .subjects import Subject

LONGEST_DESCRIPTION = 400
_CLAUSE_START = re.compile(r"^|(?<=[,;.(] )|(?<=\()|(?<= )(?=born )")
_DATES_ALONE = re.compile(rf"(?:{DATE.pattern}|\b(?:born|died|[bd]|in|on)\b|[\W_])*+", re.IGNORECASE)
_EMPLOYER = re.compile(r"\b(?:at|of|with) (?:the )?([A-Z].*?)(?:, [a-z]|[;(]|$)")


class Portrait(NamedTuple):
    subject: Subject
    identity: Identity
    orcids: set[str]
    emails: set[str]
    items: list[tuple[Document, Bearer]]
    """None if nothing is known but its name, dates and addresses."""


def portrait_of(subject: Subject, finder: BearerFinder, as_records: bool) -> Portrait:
    bearers = [_bearer(document, finder) for document in subject.known]
    stated = (_stated(document, bearer) for document, bearer in zip(subject.known, bearers, strict=True))
    identity = reduce(Identity.joined, stated, Identity(parse_name(subject.name), *years_in_name(subject.name)))
    evidence = list(map(own_evidence, subject.known, bearers, strict=True))
    items = []
    for document, bearer, said in zip(subject.known, bearers, evidence, strict=True):
        if _is_telling(document, said):
            put = _as_record(document, said) if as_records else _as_text(document, bearer, said, subject.name)
            found = with_fields(unmentioned(finder.name), put, finder.names) if as_records else _bearer(put, finder)
            items.append((put, found._replace(identity=identity)))
    orcids, emails = {said.orcid for said in evidence if said.orcid}, {said.email for said in evidence if said.email}
    return Portrait(subject, identity, orcids, emails, items)


def own_evidence(document: Document, bearer: Bearer) -> Evidence:
    said = evidence_of(document)
    return said if bearer.author is None else said.about(said.participants[bearer.author])


def _bearer(document: Document, finder: BearerFinder) -> Bearer:
    """Of two namesakes, the one that it is mostly about."""
    sighting = finder.find(document.content, tokenise(document.content))
    found = next(iter(sighting.bearers), sighting.surname_only) or unmentioned(finder.name)
    return with_fields(found, document, finder.names)


def _stated(document: Document, bearer: Bearer) -> Identity:
    """A description is all about its subject, so its dates need not follow a mention."""
    text = document.text
    if len(text) > LONGEST_DESCRIPTION:
        return bearer.identity
    clauses = (f", {text[start.start() :]}" for start in _CLAUSE_START.finditer(text))
    years = {date.kind: date.year for clause in reversed(list(clauses)) for date in life_dates(clause, 0)}
    return bearer.identity.joined(Identity(bearer.identity.name, years.get("born"), years.get("died")))


def _is_telling(document: Document, said: Evidence) -> bool:
    has_facts = bool(replace(said, born=None, died=None, orcid=None, email=None))
    return has_facts or not _DATES_ALONE.fullmatch(document.content[:LONGEST_DESCRIPTION])


def _as_text(document: Document, bearer: Bearer, said: Evidence, name: str) -> Document:
    post = " at ".join(filter(None, (said.occupation, said.affiliation)))
    facts = " in ".join(filter(None, (post, said.place)))
    if bearer.spans:
        return replace(document, text=f"{document.text}\n\n{name} is {facts}.") if facts else document
    work = (", ".join(said.keywords), said.venue, ", ".join(said.authors))
    story = ", ".join(filter(None, (_spoken(name), facts, document.text or document.title)))
    return replace(document, text=". ".join(filter(None, (story, *work))), fields={})


def _spoken(name: str) -> str:
    """ "Marsh, Ellen, 1950-" as a text would have it."""
    family, _, rest = name.partition(",")
    given = rest.partition(",")[0].strip()
    spoken = f"{given} {family}"
    return spoken if given and parse_name(spoken) == parse_name(name) else name


def _as_record(document: Document, said: Evidence) -> Document:
    if said.credits or not document.text:
        return document
    fields = dict(document.fields)
    opening = document.text[:LONGEST_DESCRIPTION]
    if not said.affiliation and (employer := _EMPLOYER.search(opening)):
        fields["affiliation"] = employer[1]
    if document.title or len(document.text) > LONGEST_DESCRIPTION:
        return replace(document, text="", snippet=document.text, fields=fields)
    return replace(document, text="", title=document.text, fields=fields)
