"""Finds everyone in a set of documents, and sorts them into one pile for each name."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...graph.network.network import Network
from ...graph.runs.model import Kind, Reason
from ...graph.support.progress import task
from ..document import Document
from ..language.detection import languages_of
from ..names.bearers import unmentioned
from ..names.identity import Identity
from ..names.lexicon import is_ordinary
from ..names.parsing import parse_name, years_in_name
from ..names.variants import can_be_one
from ..names.wording import Wording
from ..pile import Pile, why_empty
from ..readers.fields import evidence_of
from ..settings import Settings
from .bodies import body_key, is_abbreviation
from .foreign import foreign_names
from .keys import author_key, pile_key
from .kinds import usual_kinds
from .mending import mended, trimmed
from .naming import Named, named_in
from .tagger import Tagged, shipped_tagger

NOT_ENGLISH = "not-english"

_LONGEST_ABSTRACT = 3000
_SOUGHT_SHARE, _FEWEST_SOUGHT = 0.6, 4


class Known(NamedTuple):
    """An entity that the run already has."""

    kind: Kind | None
    pile: str
    forms: list[str]


class _Read(NamedTuple):
    document: Document
    wording: Wording
    spans: list[Tagged]


@dataclass
class Census:
    piles: dict[str, Pile] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    set_aside: dict[str, Reason] = field(default_factory=dict)
    flags: dict[str, list[str]] = field(default_factory=dict)
    languages: Counter[str] = field(default_factory=Counter)

    def sought(self, documents: Sequence[Document]) -> list[str]:
        """The piles of the names that the documents were evidently collected for: their own, or one that most have."""
        own = {parse_name(one.name).family for one in documents if one.name}
        least = max(_SOUGHT_SHARE * len(documents), _FEWEST_SOUGHT)
        people = (key for key, kind in self.kinds.items() if kind == "person")
        return sorted(key for key in people if key in own or _in_text(self.piles[key]) >= least)


def take_census(
    documents: Sequence[Document],
    settings: Settings,
    network: Network | None = None,
    recall: Callable[[list[str]], Iterable[Known]] = lambda forms: (),
) -> Census:
    """`recall` gives the run's entities that have any of some written names, so that newcomers go to their piles."""
    census = Census(set_aside={one.id: why_empty(one) for one in documents if one.is_empty})
    read = list(_read([one for one in documents if not one.is_empty], settings, census))
    known = list(recall(sorted({wording.written(*span[:2]) for _, wording, spans in read for span in spans})))
    kinds = usual_kinds(one[1:] for one in read)
    kinds |= {body_key(form): one.kind for one in known if one.kind in ("place", "organisation") for form in one.forms}
    named = [
        _with_participants(one.document, named_in(one.wording, mended(one.wording, one.spans, kinds))) for one in read
    ]
    routes = _abbreviations(named) | _routes(known)
    items: dict[str, list[tuple[_Read, Named]]] = defaultdict(list)
    for one, everyone in zip(read, named, strict=True):
        if not everyone:
            census.set_aside[one.document.id] = "name-absent"
        for each in everyone:
            key = routes.get(_route_of(each)) or pile_key(each.kind, each.key)
            census.kinds.setdefault(key, each.kind)
            items[key].append((one, each))
    for key in sorted(items, key=lambda key: (-len(items[key]), key)):
        sources, bearers = [one for one, _ in items[key]], [each.bearer for _, each in items[key]]
        tokens, texts = [one.wording.tokens for one in sources], [one.wording.text for one in sources]
        census.piles[key] = Pile(key, [one.document for one in sources], network, None, (), bearers, tokens, texts)
    return census


def _read(documents: Sequence[Document], settings: Settings, census: Census) -> Iterator[_Read]:
    tagger, everything = shipped_tagger(), Pile("", documents)
    views = zip(documents, everything.texts, everything.tokens, languages_of(everything, settings), strict=True)
    with task("Finding names", len(documents)) as advance:
        for document, text, tokens, language in views:
            wording = Wording(text, tokens)
            if _is_record(document):
                # A paper's title and abstract are full of capitals, and seldom name anybody.
                yield _Read(document, wording, [])
            else:
                census.languages[language] += 1
                if language != "en":
                    census.flags[document.id] = [NOT_ENGLISH]
                spans = tagger.tag(text, tokens) if language == "en" else foreign_names(wording, tagger)
                yield _Read(document, wording, list(trimmed(wording, spans)))
            advance(1)


def _in_text(pile: Pile) -> int:
    """A mailbox's owner is in every message without having been sought."""
    return len({one.id for one, bearer in zip(pile.documents, pile.bearers, strict=True) if bearer.author is None})


def _is_record(document: Document) -> bool:
    """An article from a newspaper may have its authors too."""
    evidence = evidence_of(document)
    return (
        bool(evidence.credits)
        and (not document.text.strip() or bool(evidence.venue or evidence.keywords or evidence.affiliation))
        and len(document.text) < _LONGEST_ABSTRACT
    )


def _with_participants(document: Document, named: list[Named]) -> list[Named]:
    """A record's authors, and the sender and addressees of a message."""
    evidence = evidence_of(document)
    for place, participant in enumerate(evidence.participants):
        name = parse_name(participant.name)
        is_author = place < len(evidence.credits)
        if not name.family or "@" in participant.name or not (is_author or name.given):
            continue
        same = (at for at, one in enumerate(named) if not is_author and can_be_one(one.bearer.identity.name, name))
        at = next(same, len(named))
        bearer = named[at].bearer if at < len(named) else unmentioned(name)
        identity = Identity(name, *years_in_name(participant.name)).joined(bearer.identity)
        bearer = bearer._replace(identity=identity, forms=[participant.name, *bearer.forms], author=place)
        if not name.is_personal:
            entry = Named("organisation", body_key(participant.name), bearer)
        else:
            entry = Named("person", author_key(name) if is_author else name.family, bearer)
        named[at : at + 1] = [entry]
    return named


def _route_of(named: Named) -> str:
    name = named.bearer.identity.name
    return f"{name.given[0]} {named.key}" if named.kind == "person" and name.given else pile_key(named.kind, named.key)


def _routes(known: list[Known]) -> dict[str, str]:
    routes = {}
    for kind, pile, forms in known:
        for form in forms:
            if kind in ("organisation", "place"):
                routes[pile_key(kind, body_key(form))] = pile
            elif (name := parse_name(form)).given:
                routes[f"{name.given[0]} {name.family}"] = pile
    return routes


def _abbreviations(named: list[list[Named]]) -> dict[str, str]:
    """Where the archive spells a short name out in one way, the short name alone means that too."""
    meanings: dict[str, Counter[str]] = defaultdict(Counter)
    alone = Counter(_route_of(one) for everyone in named for one in everyone)
    for one in (one for everyone in named for one in everyone if one.kind != "person"):
        long = max(one.bearer.forms, key=len)
        for short in {
            form for form in one.bearer.forms if body_key(form) != one.key and not is_ordinary(body_key(form))
        }:
            weight = 2 if is_abbreviation(short, long) else 1
            meanings[pile_key(one.kind, body_key(short))][pile_key(one.kind, one.key)] += weight
    return {
        short: next(iter(longs))
        for short, longs in meanings.items()
        if len(longs) == 1 and 10 * longs.total() >= alone[short] and next(iter(longs)) not in meanings
    }
