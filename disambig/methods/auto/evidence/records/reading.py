"""What one record says about the name's bearer."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from hashlib import blake2b
from zlib import crc32

import numpy as np

from ......graph.text.folding import words
from .....document import Document
from .....names.bearers import Bearer
from .....names.parsing import name_words, parse_name
from .....pile import Pile
from .....readers.fields import Evidence, evidence_of
from .....readers.participants import emails_in
from ..base import Reading
from ..features import Bag
from .own_fields import own_values, value_terms
from .people import Author, person_written
from .wording import Vocabulary, Weights, coauthor_terms, email_terms, form_terms

MEANING, SEARCHED, OWN_FIELDS = "heading", "all", "fields"

_LONGEST_TEXT = 3000
_SEARCH_WEIGHTS = {"ORCID": 9, "co-authors": 3, "e-mail": 3, "life": 3, "initialled": 2, "written name": 2}
_SEARCH_WEIGHTS |= {"affiliation": 1, "title": 1, "keywords": 1, "venue": 1}


@dataclass
class Record(Reading):
    terms: dict[str, Weights]
    said: Evidence
    """With the bearer's own affiliation, ORCID and address."""
    written: str
    """The bearer's name as the record has it."""
    place: int | None
    """Among the authors."""
    title: str
    text: str
    """Its title, subjects and abstract."""
    has_text: bool
    own_values: dict[str, list[str]]
    sought: Author
    """The name that the pile's bearers share."""

    @property
    def coauthors(self) -> list[str]:
        return _others(self.said, self.place)


def is_records(pile: Pile) -> bool:
    """Whether most of the documents are by the name's bearers, or rows about them, and not texts that name them."""
    return 2 * sum(map(is_record, pile.documents, pile.bearers, strict=True)) > len(pile)


def is_record(document: Document, bearer: Bearer) -> bool:
    has_text = bool(document.text.strip())
    if bearer.author is None and has_text and bearer.spans:
        return False
    said = evidence_of(document)
    if bearer.author is not None:
        return _place(bearer, said) is not None
    return bool(said) or not (has_text or bearer.spans)


def read_records(pile: Pile, languages: Collection[str], own_fields: Collection[str] = ()) -> list[Record]:
    own = list(map(_own_evidence, pile.documents, pile.bearers, strict=True))
    texts = [text for document, said in zip(pile.documents, own, strict=True) for text in _texts(document, said)]
    vocabulary = Vocabulary(texts, languages, name_words(pile.name))
    items = zip(pile.documents, pile.bearers, own, strict=True)
    return [_read(*item, pile.name, vocabulary, own_fields) for item in items]


def subjects_of(said: Evidence) -> list[str]:
    return [*said.keywords, *filter(None, [said.occupation])]


def _place(bearer: Bearer, said: Evidence) -> int | None:
    """A message's correspondents are numbered after the authors."""
    return bearer.author if bearer.author is not None and bearer.author < len(said.credits) else None


def _others(said: Evidence, place: int | None) -> list[str]:
    return [author for at, author in enumerate(said.authors) if at != place]


def _own_evidence(document: Document, bearer: Bearer) -> Evidence:
    said = evidence_of(document)
    if bearer.author is not None:
        said = said.about(said.participants[bearer.author])
    # PubMed ends an affiliation with its author's address.
    return replace(said, email=said.email or next(iter(emails_in(said.affiliation or "")), None))


def _texts(document: Document, said: Evidence) -> tuple[str, str, str, str, str]:
    """Its title, text, subjects, venue and affiliation. A row about a person has an occupation and a place."""
    affiliation = " ".join(word for word in f"{said.affiliation or ''} {said.place or ''}".split() if "@" not in word)
    text = (document.text or document.snippet or "")[:_LONGEST_TEXT]
    return document.title or "", text, "; ".join(subjects_of(said)), said.venue or "", affiliation


def _read(
    document: Document, bearer: Bearer, said: Evidence, sought: str, vocabulary: Vocabulary, own_fields: Collection[str]
) -> Record:
    title, text, subjects, venue, affiliation = _texts(document, said)
    identity, place, values = bearer.identity, _place(bearer, said), own_values(document, own_fields)
    in_title = vocabulary.stems(title)
    terms = {
        **coauthor_terms(_others(said, place)),
        "title": in_title,
        "wording": vocabulary.stems(f"{text} {subjects}") | in_title,
        "keywords": vocabulary.phrases(subjects_of(said)),
        "venue": vocabulary.venue(venue),
        "affiliation": vocabulary.affiliation(affiliation),
        "e-mail": email_terms(said.email) if said.email else {},
        "ORCID": {said.orcid: 1.0} if said.orcid else {},
        "written name": form_terms(identity.name, parse_name(sought)),
        "life": {f"{kind} {year}": 1.0 for kind, year in (("born", identity.born), ("died", identity.died)) if year},
        **{f"{OWN_FIELDS}/{key}": value_terms(found) for key, found in values.items()},
    }
    everything = repr((words(title), text, said, place, identity, values))
    return Record(
        (blake2b(everything.encode(errors="replace"), digest_size=8).digest(), ""),
        identity,
        {SEARCHED: _searched(terms)},
        terms,
        said,
        max(bearer.forms, key=len, default=""),
        place,
        title,
        " ".join(filter(None, (title, subjects, text))),
        bool(text),
        values,
        person_written(sought),
    )


def _searched(terms: dict[str, Weights]) -> Bag:
    weights = {
        crc32(f"{view} {term}".encode(errors="replace")): factor * weight
        for view, factor in _SEARCH_WEIGHTS.items()
        for term, weight in terms[view].items()
    }
    return Bag(np.array(list(weights), np.uint64), np.array(list(weights.values()), np.float32))
