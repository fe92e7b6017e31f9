"""The bearers of one name as a method sees them, and which documents have any."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..graph.errors import NoNetworkError
from ..graph.runs.model import Reason
from ..graph.runs.vectors import Vectors
from ..graph.text.tokens import AFTER_BLANK_LINE, Tokens, tokenise
from .document import EMPTY, Document
from .names.bearers import Bearer, unmentioned
from .names.finding import BearerFinder, Sighting
from .names.identity import Identity, contradiction
from .names.mentions import Mentions, distances
from .names.parsing import Name, parse_name, years_in_name
from .names.variants import can_be_one, matching_author
from .readers.fields import evidence_of, year_in

if TYPE_CHECKING:
    from ..graph.network.network import Network
    from .concepts.recognition import ConceptVector

NEEDS_WIKI = "This method needs a wiki, and none is loaded. Run `namesakes load simplewiki`, or use the default method."


_MOST_BEARERS = 12
"""Of one document. One with more is a directory, which says little about any of them."""


class Pile:
    """An item is one bearer in one document. Without `bearers`, each document is one item.

    Each view has one value an item, and is worked out when first asked for.
    """

    def __init__(
        self,
        name: str,
        documents: Sequence[Document],
        network: Network | None = None,
        window: int | None = None,
        aliases: Sequence[str] = (),
        bearers: Sequence[Bearer] | None = None,
        whole_tokens: Sequence[Tokens] | None = None,
        texts: Sequence[str] | None = None,
    ) -> None:
        self.name = name
        self.documents = list(documents)
        self.network = network
        self.window = window
        self.aliases = list(aliases)
        self.vectors = Vectors()
        """Those of its passages that have been embedded. A run lends it its own."""
        self._shared: dict[Hashable, Any] = {}
        views = {"bearers": bearers, "whole_tokens": whole_tokens, "texts": texts}
        vars(self).update({view: list(values) for view, values in views.items() if values is not None})

    def __len__(self) -> int:
        return len(self.documents)

    def subset(self, positions: Iterable[int], name: str | None = None) -> Pile:
        chosen = list(positions)
        documents = [self.documents[at] for at in chosen]
        bearers, tokens = [self.bearers[at] for at in chosen], [self.whole_tokens[at] for at in chosen]
        texts = [self.texts[at] for at in chosen]
        part = Pile(name or self.name, documents, self.network, self.window, self.aliases, bearers, tokens, texts)
        part.vectors = self.vectors
        return part

    def shared[View](self, work_out: Callable[..., View], *arguments: Hashable) -> View:
        """`work_out(pile, *arguments)`, once for all the steps that need it."""
        if (work_out, arguments) not in self._shared:
            self._shared[work_out, arguments] = work_out(self, *arguments)
        view: View = self._shared[work_out, arguments]
        return view

    @cached_property
    def texts(self) -> list[str]:
        """Each document's `content`, which the places in `tokens` refer to."""
        return [document.content for document in self.documents]

    @cached_property
    def whole_tokens(self) -> list[Tokens]:
        return [tokenise(text) for text in self.texts]

    @cached_property
    def bearers(self) -> list[Bearer]:
        """Their mentions count in `whole_tokens`."""
        finder = BearerFinder(self.name, self.aliases)
        views = zip(self.documents, self.texts, self.whole_tokens, strict=True)
        return [with_fields(finder.whole(text, tokens), document, finder.names) for document, text, tokens in views]

    @cached_property
    def identities(self) -> list[Identity]:
        return [bearer.identity for bearer in self.bearers]

    @cached_property
    def tokens(self) -> list[Tokens]:
        """The context: every word, or those in the window. A document without the name is kept whole."""
        return self.whole_tokens if self.window is None else [tokens for tokens, _ in self._windowed]

    @cached_property
    def mentions(self) -> list[Mentions]:
        if self.window is None:
            return [bearer.mentions for bearer in self.bearers]
        return [mentions for _, mentions in self._windowed]

    @cached_property
    def _windowed(self) -> list[tuple[Tokens, Mentions]]:
        views = zip(self.whole_tokens, self.bearers, strict=True)
        return [_near(tokens, bearer.mentions, self.window or 0) for tokens, bearer in views]

    @cached_property
    def concepts(self) -> list[ConceptVector]:
        """Weighted and not yet pruned."""
        from .concepts.recognition import recognise

        return recognise(self.required_network, self.tokens, self.mentions)

    @property
    def required_network(self) -> Network:
        if self.network is None:
            raise NoNetworkError(NEEDS_WIKI)
        return self.network


class Gathered(NamedTuple):
    pile: Pile
    set_aside: dict[str, Reason]
    flags: dict[str, list[str]]
    found: bool
    """If no document has the name, none is set aside for lacking it."""


def gather(
    name: str,
    documents: Sequence[Document],
    aliases: Sequence[str] = (),
    network: Network | None = None,
    window: int | None = None,
    keep_if_absent: bool = True,
) -> Gathered:
    """Searches the documents for bearers. A document whose own `name` can be this one stays even without any."""
    finder = BearerFinder(name, aliases)
    set_aside = {one.id: why_empty(one) for one in documents if one.is_empty}
    readable = [one for one in documents if not one.is_empty]
    tokens = [tokenise(one.content) for one in readable]
    sightings = [_sight(finder, *view) for view in zip(readable, tokens, strict=True)]
    surname_will_do = not any(one.names_another for one in sightings)
    found = any(one.bearers or (surname_will_do and _is_addressed(one)) for one in sightings)
    items: list[tuple[Document, Bearer, Tokens]] = []
    flags: dict[str, list[str]] = {}
    for document, words, sighting in zip(readable, tokens, sightings, strict=True):
        bearers = sighting.bearers[:_MOST_BEARERS]
        if len(bearers) > 1:
            flags[document.id] = ["several-bearers"]
        elif not bearers:
            is_vouched = bool(document.name) and _is_any(parse_name(document.name or ""), finder.names)
            if is_vouched or (keep_if_absent and not found) or (surname_will_do and _is_addressed(sighting)):
                bearers = [with_fields(sighting.surname_only or unmentioned(finder.name), document, finder.names)]
                if not (is_vouched and (bearers[0].spans or evidence_of(document))):
                    flags[document.id] = ["surname-only" if bearers[0].spans else "name-absent"]
            else:
                set_aside[document.id] = "another-name" if sighting.names_another else "name-absent"
        items += [(document, bearer, words) for bearer in bearers]
    kept, bearers, tokens = [item[0] for item in items], [item[1] for item in items], [item[2] for item in items]
    return Gathered(Pile(name, kept, network, window, aliases, bearers, tokens), set_aside, flags, found)


def restored_pile(
    name: str,
    items: Sequence[tuple[Document, Sequence[tuple[int, int]]]],
    aliases: Sequence[str] = (),
    network: Network | None = None,
    window: int | None = None,
) -> Pile:
    """From a run's documents, each with the places in its text where one bearer is mentioned."""
    finder = BearerFinder(name, aliases)
    tokens = {document.id: tokenise(document.content) for document, _ in items}
    unplaced: Counter[str] = Counter()
    bearers = []
    for document, spans in items:
        sighting = _sight(finder, document, tokens[document.id])
        stored = [(start, end) for start, end in spans]
        alone = [with_fields(sighting.surname_only or unmentioned(finder.name), document, finder.names)]
        same = [one for one in sighting.bearers or alone if spans_in_text(one, document) == stored]
        if same:
            bearers.append(same[min(unplaced[document.id], len(same) - 1)])
            unplaced[document.id] += not stored
        else:
            bearers.append(
                with_fields(finder.at(document.content, tokens[document.id], stored), document, finder.names)
            )
    documents = [document for document, _ in items]
    return Pile(name, documents, network, window, aliases, bearers, [tokens[one.id] for one in documents])


def why_empty(document: Document) -> Reason:
    return "empty" if document.problem in (None, EMPTY) else "unreadable"


def spans_in_text(bearer: Bearer, document: Document) -> list[tuple[int, int]]:
    """Without the mentions in its title and snippet."""
    return [span for span in bearer.spans if span[1] <= len(document.text)]


def with_fields(bearer: Bearer, document: Document, names: Sequence[Name]) -> Bearer:
    """Adds what a record says: how its author, sender or addressee is written, and the years of the bearer's life."""
    if not document.fields:
        return bearer
    evidence = evidence_of(document)
    listed = [one.name for one in evidence.participants]
    places = (matching_author(name, listed) for name in names)
    if (place := next((at for at in places if at is not None), None)) is not None:
        written = Identity(parse_name(listed[place]), *years_in_name(listed[place]))
        if not bearer.spans or not contradiction(written, bearer.identity):
            identity = bearer.identity.joined(written) if bearer.spans else written
            if not can_be_one(identity.name, names[0]):
                identity = identity._replace(name=names[0])
            bearer = bearer._replace(identity=identity, forms=[*bearer.forms, listed[place]], author=place)
    born, died = year_in(evidence.born), year_in(evidence.died)
    return bearer._replace(identity=Identity(bearer.identity.name, born, died).joined(bearer.identity))


def _sight(finder: BearerFinder, document: Document, tokens: Tokens) -> Sighting:
    sighting = finder.find(document.content, tokens)
    if not document.fields or len(sighting.bearers) > 1:
        return sighting
    first = next(iter(sighting.bearers), sighting.surname_only) or unmentioned(finder.name)
    bearer = with_fields(first, document, finder.names)
    if sighting.bearers or bearer.author is not None:
        return sighting._replace(bearers=[bearer], surname_only=None)
    surnames = (parse_name(one.name).family for one in evidence_of(document).participants)
    return sighting._replace(names_another=sighting.names_another or finder.name.family in surnames)


def _is_any(name: Name, names: Sequence[Name]) -> bool:
    return any(can_be_one(name, other) for other in names)


def _is_addressed(sighting: Sighting) -> bool:
    """Whether it has "Dr Marsh". That is taken for the name if no document has another Marsh."""
    return sighting.surname_only is not None and sighting.surname_only.is_titled


def _near(tokens: Tokens, mentions: Mentions, window: int) -> tuple[Tokens, Mentions]:
    if not len(mentions.firsts):
        return tokens, mentions
    kept = distances(mentions, len(tokens.hashes)) <= window
    flags = tokens.flags.copy()
    flags[1:][~kept[:-1]] |= AFTER_BLANK_LINE
    before = np.append(0, np.cumsum(kept))
    near = Tokens(tokens.hashes[kept], tokens.starts[kept], tokens.ends[kept], flags[kept])
    return near, Mentions(before[mentions.firsts], before[mentions.ends], mentions.full)
