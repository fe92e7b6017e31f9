"""From a draft to the corrected run: new descriptions, new confidence, and what to tell the user."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...graph.runs.display import listing
from ...graph.runs.model import Cut, Entity, Run, document_of
from ..profiles.describe import Found, describe_entities
from ..results.reopening import cut_of, pile_of, readable, settings_of
from .draft import DraftRun
from .history import is_replaced, wording
from .naming import TEXTS_TO_DESCRIBE, titles_in
from .ratings import Rater, informed
from .rules import holding, owners_in

_MOVES_TOLD = 5


class _RunAndNotes(NamedTuple):
    run: Run
    notes: list[str]
    """Sentences for the user: what moved, and which earlier corrections were overruled."""


class Corrected(_RunAndNotes):
    moved: Sequence[dict[str, str | None]] = ()
    """The `document`, `from` and `to` of each that changed its entity. None stands for set aside."""


def finished(draft: DraftRun, rater: Rater) -> Corrected:
    earlier, (run, stale) = rater.run, draft.result()
    was, now = owners_in(earlier), draft.owners
    moved = [
        {"document": document_of(key), "from": was.get(key), "to": now.get(key)}
        for key in was | now
        if was.get(key) != now.get(key)
    ]
    rater = rater.of(run)
    if stale:
        _describe(run, stale, rater)
    if not run.details.everyone and (moved or _statements(run) != _statements(earlier)):
        _rate_again(run, stale, rater)
    run.settle()
    titles, places = titles_in(run), {correction.id: place for place, correction in enumerate(earlier.corrections)}
    replaced = [
        f"This replaces an earlier correction: {wording(correction, titles)}."
        for place, correction in enumerate(run.corrections)
        if correction.id in places and correction.kind != "cut"
        if is_replaced(run, place, now) and not is_replaced(earlier, places[correction.id], was)
    ]
    corrected = Corrected(run, [*draft.notes, *_told(moved, titles), *replaced])
    corrected.moved = moved
    return corrected


def _statements(run: Run) -> tuple[Cut, list[list[str]]]:
    return cut_of(run), [keys for correction in run.corrections for keys in correction.together + correction.apart]


def _describe(run: Run, entities: list[Entity], rater: Rater) -> None:
    found = []
    for name in dict.fromkeys(entity.pile for entity in entities):
        own = [entity for entity in entities if entity.pile == name]
        most = TEXTS_TO_DESCRIBE if run.details.everyone else None
        at_hand = {tie.key for tie in readable(run, [tie for entity in own for tie in entity.ties])}
        ties = {t.key: t for entity in own for t in islice((t for t in entity.ties if t.key in at_hand), most)}
        sample = None if most else rater.sample(own)
        if sample and ties.keys() <= set(sample.keys):
            keys, pile = sample.keys, sample.pile
        else:
            keys, pile = list(ties), pile_of(run, list(ties.values()), rater.network, own[0])
        positions = {key: at for at, key in enumerate(keys)}
        found += [Found(entity, pile, [positions[t.key] for t in entity.ties if t.key in ties]) for entity in own]
    for entity in entities if not run.details.everyone else ():
        entity.name, entity.aliases, entity.kind = None, [], None
    describe_entities(run, found)


def _rate_again(run: Run, changed: list[Entity], rater: Rater) -> None:
    """In a large run, only within a sample around what changed."""
    if rater.method is None or not run.entities:
        return
    sample, owners = rater.sample(run.entities, (tie.key for entity in changed for tie in entity.ties)), owners_in(run)
    if not sample.ties:
        return
    labels = np.unique([owners[key] for key in sample.keys], return_inverse=True)[1]
    ratings = rater.ratings(sample)
    if ratings is not None and rater.method.rates_are_probabilities:
        ratings = informed(ratings, sample.keys, holding(run.corrections, owners), labels)
    settings = settings_of(run)
    if settings.k is None and run.details.threshold is not None:
        settings = replace(settings, threshold=min(max(run.details.threshold, 0), 1))
    confidence = rater.method.confidence(sample.pile, settings, labels, ratings=ratings)
    if confidence is None:
        return
    new = {key: round(value, 4) for key, value in zip(sample.keys, confidence.tolist(), strict=True)}
    for place, entity in enumerate(run.entities):
        ties = [t if t.reviewed or t.key not in new else replace(t, confidence=new[t.key]) for t in entity.ties]
        run.entities[place] = entity if ties == entity.ties else replace(entity, ties=ties)


def _told(moved: Sequence[dict[str, str | None]], titles: dict[str, str]) -> list[str]:
    ways: dict[tuple[str | None, str | None], list[str]] = {}
    for move in moved:
        document = str(move["document"])
        ways.setdefault((move["from"], move["to"]), []).append(titles.get(document, document))
    if len(ways) > _MOVES_TOLD:
        return [f"{len(moved):,} documents change their entity."]
    return [
        f"{f'From {source}' if source else 'Brought back'} {f'to {target}' if target else 'and set aside'}: "
        f"{listing(documents)}."
        for (source, target), documents in ways.items()
    ]
