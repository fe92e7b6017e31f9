"""From documents and a method's answers to a run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

import numpy as np

from ...graph.errors import LimitError
from ...graph.network.network import Network
from ...graph.runs.model import Entity, Observation, Reason, Run, Tie
from ...graph.support.progress import log
from ..annotation import linked_concepts, titled
from ..concepts.recognition import can_recognise
from ..document import Document
from ..methods.base import Grouping, Method
from ..names.parsing import name_key
from ..pile import Gathered, Pile, gather, spans_in_text
from ..profiles.describe import Found, describe_entities
from ..settings import Settings
from .dendrogram import merge_rows, refused_merges
from .placing import placed
from .reopening import cut_of, pile_of, readable_documents, settings_of

MAX_DOCUMENTS_PER_NAME = 25_000

_WELL_KNOWN, _SMALL_SHARE = 12, 4


def make_run(
    name: str,
    documents: Sequence[Document],
    method: Method,
    settings: Settings,
    network: Network | None,
    aliases: Sequence[str] = (),
) -> Run:
    gathered = gather(name, documents, aliases, network, settings.window)
    check_size(name, len(gathered.pile))
    if len(gathered.pile) and not gathered.found and not all(document.name for document in gathered.pile.documents):
        log.warning("No document has the name %r, so all of them are grouped. Check its spelling.", name)
    if settings.k and 0 < len(gathered.pile) < settings.k:
        log.warning(
            "%s has only %d documents to group, so there cannot be %d entities.", name, len(gathered.pile), settings.k
        )
    run = Run(name, method.name, [], [], asdict(settings), aliases=list(aliases))
    run.details.wiki = network.info.wiki if network else None
    run.details.searched = any(name_key(one.name or "") != name_key(name) for one in documents if not one.problem)
    builder = Builder(run, method)
    builder.add_gathered(documents, gathered)
    return builder.finish()


def check_size(name: str, size: int) -> None:
    if size > MAX_DOCUMENTS_PER_NAME:
        raise LimitError(
            f"{name!r} has {size:,} documents, and the limit for one name is {MAX_DOCUMENTS_PER_NAME:,}, because "
            "every pair is compared. Split them, by year or by source for example."
        )


def is_well_known(entity: Entity, newcomers: int) -> bool:
    """In an archive, a few more documents do not change what is said of one that has many."""
    return len(entity.ties) >= max(_WELL_KNOWN, _SMALL_SHARE * newcomers)


class Builder:
    """Adds documents, and then the piles of their bearers, to a copy of a run or of a part of one."""

    def __init__(self, run: Run, method: Method) -> None:
        batches = run.details.batches + bool(run.observations or run.stored)
        self.run = replace(run, observations=list(run.observations), details=replace(run.details, batches=batches))
        self.run.entities = [replace(entity) for entity in run.entities]
        self.method, self.settings = method, settings_of(run)
        self._piles: dict[str | None, list[Entity]] = {}
        for entity in self.run.entities:
            self._piles.setdefault(entity.pile, []).append(entity)
        self._readable = readable_documents(run)
        self._new: dict[str, Observation] = {}
        self._bearers: Counter[str] = Counter()
        self._found: list[Found] = []
        self._top_words: dict[str, list[str]] = {}

    def add_gathered(self, documents: Sequence[Document], gathered: Gathered) -> None:
        """All that there is to add to a run of one name."""
        self.add_documents(documents, gathered.set_aside, gathered.flags)
        self.add_pile(gathered.pile)

    def add_documents(
        self, documents: Sequence[Document], set_aside: Mapping[str, Reason], flags: Mapping[str, list[str]]
    ) -> list[Observation]:
        """Each must either be set aside, or be in a pile that is added later."""
        added = []
        for one in documents:
            reason = set_aside.get(one.id)
            observation = Observation(
                one.id, one.text, one.title, one.url, one.snippet, fields=one.fields, name=one.name
            )
            observation.flags = [reason] if reason else list(flags.get(one.id, ()))
            observation.set_aside, observation.batch = reason, self.run.details.batches
            added.append(observation)
        self._new |= {observation.id: observation for observation in added}
        self.run.observations += added
        return added

    def add_pile(self, pile: Pile, key: str | None = None, grouping: Grouping | None = None) -> list[Found]:
        """Its bearers join the entities whose `pile` is `key`, or open new ones. Returns those that changed.

        `grouping` is the method's answer, if the key is new and the pile has been judged already.
        """
        if not len(pile):
            return []
        known = self._piles.setdefault(key, [])
        earlier = [tie for entity in known for tie in entity.ties if tie.document in self._readable]
        entities: dict[int, Entity] = {}
        pile = _joined(pile_of(self.run, earlier, pile.network, known[0]), pile) if earlier else pile
        pile.vectors = self.run.vectors
        if earlier:
            grouping, entities = placed(self.run, self.method, pile, earlier, known)
        else:
            grouping = grouping or self.method.cluster(pile, self.settings)
        ties = [self._tie(pile, at, grouping) for at in range(len(earlier), len(pile))]
        found = self._group(pile, grouping, ties, entities, key)
        details = self.run.details
        details.model, details.evidence = (
            details.model or grouping.model,
            [*dict.fromkeys(details.evidence + grouping.evidence)],
        )
        if not details.everyone:
            details.state = grouping.state or details.state
            self._note_concepts(pile, len(earlier))
            if not (earlier or details.leaves):
                self._note_dendrogram(grouping, ties, found)
        return found

    def add_to(self, entity: Entity, pile: Pile, confidence: float) -> None:
        """All its bearers join that entity of `self.run`, unjudged. Its description stays."""
        grouping = Grouping(np.zeros(len(pile), np.int64), np.full(len(pile), confidence))
        entity.ties = entity.ties + [self._tie(pile, at, grouping) for at in range(len(pile))]

    def entities_of(self, key: str) -> list[Entity]:
        return self._piles.get(key, [])

    def finish(self) -> Run:
        if self._found:
            describe_entities(self.run, self._found, self._top_words)
        self.run.settle()
        return self.run

    def _tie(self, pile: Pile, at: int, grouping: Grouping) -> Tie:
        document = pile.documents[at]
        confidence = 1.0 if grouping.confidence is None else round(float(grouping.confidence[at]), 4)
        if not self.run.details.everyone:
            flags = self._new[document.id].flags
            flags += [flag for flag in grouping.flags.get(at, ()) if flag not in flags]
        self._bearers[document.id] += 1
        return Tie(document.id, confidence, spans_in_text(pile.bearers[at], document), self._bearers[document.id] - 1)

    def _group(
        self, pile: Pile, grouping: Grouping, ties: list[Tie], entities: dict[int, Entity], key: str | None
    ) -> list[Found]:
        """`ties` are those of the pile's last items, and `entities` the earlier ones by label."""
        first, items = len(pile) - len(ties), dict[int, list[int]]()
        for at, label in enumerate(np.asarray(grouping.labels).tolist()):
            items.setdefault(label, []).append(at)
        grown = [label for label in items if items[label][-1] >= first]
        found = []
        for label in sorted(grown, key=lambda one: (-len(items[one]), min(pile.documents[at].id for at in items[one]))):
            if not (entity := entities.get(label)):
                entity = Entity(self.run.new_entity_id(), "", [], pile=key)
                self.run.entities.append(entity)
                self._piles[key].append(entity)
            elif not self.run.details.everyone:
                entity.name = None
            entity.ties = entity.ties + [ties[at - first] for at in items[label] if at >= first]
            found.append(Found(entity, pile, items[label]))
            if words := grouping.top_words.get(label):
                self._top_words[entity.id] = words
        self._found += [one for one in found if not self._is_described(one, first)]
        return found

    def _is_described(self, found: Found, first: int) -> bool:
        return self.run.details.everyone and is_well_known(found.entity, sum(at >= first for at in found.items))

    def _note_concepts(self, pile: Pile, first: int) -> None:
        if pile.network and can_recognise(pile.network):
            new = pile.subset(range(first, len(pile))) if first else pile
            found = pile.concepts[first:] if self.method.needs_network else linked_concepts(new)
            vectors = [vector.pruned(pile.network.cache).by_mentions() for vector in found]
            for document, concepts in zip(
                new.documents, titled(pile.network.cache, new.documents, vectors), strict=True
            ):
                self._new[document.id].concepts = self._new[document.id].concepts or concepts

    def _note_dendrogram(self, grouping: Grouping, ties: list[Tie], found: list[Found]) -> None:
        details, ids = self.run.details, {at: one.entity.id for one in found for at in one.items}
        details.threshold = None if grouping.threshold is None else float(grouping.threshold)
        details.leaves, details.first_entities = [tie.key for tie in ties], [ids[at] for at in range(len(ties))]
        details.merges, details.first_cut = merge_rows(grouping), cut_of(self.run)
        if self.method.rates_are_probabilities:
            details.refused = refused_merges(grouping, self.settings.linkage)


def _joined(earlier: Pile, new: Pile) -> Pile:
    documents, tokens = earlier.documents + new.documents, earlier.whole_tokens + new.whole_tokens
    return Pile(new.name, documents, new.network, new.window, new.aliases, earlier.bearers + new.bearers, tokens)
