"""What each kind of correction does to a draft. An action reads its arguments from the correction, and fills in its
rules, so that it can be done again when an earlier one is undone."""

from collections.abc import Callable, Sequence

import numpy as np

from ...graph.runs.model import Correction, Cut
from ...graph.support.arrays import Floats
from ..methods.linkage import cut
from .constraints import Groups
from .draft import DraftRun
from .parting import divided
from .ratings import Rater, is_by_name_alone
from .regrouping import anchor, carrier, regroup, set_article, set_label
from .rules import reconsidered, stated_by

_MOST_BOUND = 50
"""A run of everyone is never cut again, so a rule need not list all of an entity's thousands of ties."""


def act(draft: DraftRun, correction: Correction, rater: Rater) -> None:
    earlier = dict(draft.owners)
    draft.begin(correction)
    correction.together, correction.apart = [], []
    _ACTIONS[correction.kind](draft, correction, rater)
    draft.close_empty(earlier)


def _same(draft: DraftRun, correction: Correction, rater: Rater) -> None:
    named = correction.placed
    correction.together = [named]
    _divide(draft, correction, [draft.owners[key] for key in named], rater, staying=named[0])
    draft.vouch_for(named)


def _different(draft: DraftRun, correction: Correction, rater: Rater) -> None:
    named = correction.placed
    correction.apart = [named[first:] for first in range(len(named) - 1)]
    homes = {key: draft.owners[key] for key in named}
    for id in dict.fromkeys(homes.values()):
        draft.edit(id)
        if list(homes.values()).count(id) > 1:
            _divide(draft, correction, [id], rater)
    for key, home in homes.items():
        if draft.owners[key] != home:
            correction.apart.append([key, *_bound(draft, home)])


def _divide(draft: DraftRun, correction: Correction, ids: list[str], rater: Rater, staying: str | None = None) -> None:
    entities = draft.current(ids)
    rules = reconsidered(draft.rules(), correction.placed) + stated_by(correction)

    def rated() -> tuple[list[str], Floats]:
        if all(map(is_by_name_alone, entities)):
            return [], np.empty((0, 0))
        sample = rater.sample(entities, correction.placed)
        return sample.keys, rater.chances(sample)

    regroup(draft, divided([tie.key for entity in entities for tie in entity.ties], rules, rated, staying))


def _merge(draft: DraftRun, correction: Correction, rater: Rater) -> None:
    ids = correction.entities
    correction.placed = [anchor(draft, id) for id in ids]
    correction.together = [[key for id in ids for key in _bound(draft, id)]]
    regroup(draft, [[key for id in ids for key in draft.members[id]]])


def _split(draft: DraftRun, correction: Correction, rater: Rater) -> None:
    home = draft.owners[correction.placed[0]]
    is_whole = draft.members[home].keys() == set(correction.placed)
    _transfer(draft, correction, home if is_whole else draft.open(draft.entities[home]), [])


def _move(draft: DraftRun, correction: Correction, rater: Rater) -> None:
    [target] = correction.entities
    _transfer(draft, correction, target, [anchor(draft, target)])


def _transfer(draft: DraftRun, correction: Correction, target: str, hosts: list[str]) -> None:
    """What the user chose for an entity stays with it, and goes if the entity goes."""
    named = correction.placed
    sources = [id for id in dict.fromkeys(draft.owners[key] for key in named) if id != target]
    draft.place(named, target)
    draft.vouch_for(named)
    correction.together = [list(dict.fromkeys(named + hosts))]
    correction.apart = [[named[0], *(key for id in sources if draft.members[id] for key in _bound(draft, id))]]


def _rename(draft: DraftRun, correction: Correction, rater: Rater) -> None:
    [id] = correction.entities
    correction.placed = [anchor(draft, id)]
    set_label(draft.edit(id), correction.label)


def _article(draft: DraftRun, correction: Correction, rater: Rater) -> None:
    [id] = correction.entities
    correction.placed = [anchor(draft, id)]
    for other in [entity for entity in draft.entities.values() if entity.article and entity.id != id]:
        if other.article == correction.label:
            set_article(draft, other.id, None, chosen=False)
            draft.notes.append(f"{other.id} no longer has the article “{other.article}”.")
    set_article(draft, id, correction.label, chosen=True)


def _confirm(draft: DraftRun, correction: Correction, rater: Rater) -> None:
    for key in correction.placed:
        ties = draft.members[draft.owners[key]]
        host = anchor(draft, draft.owners[key])
        if others := [host] if host != key else [other for other in ties if other != key][:1]:
            correction.together.append([key, *others])
    draft.vouch_for(correction.placed)


def _restore(draft: DraftRun, correction: Correction, rater: Rater) -> None:
    [document] = correction.placed
    if correction.entities:
        correction.together = [[document, anchor(draft, correction.entities[0])]]
        draft.bring_back(document, correction.entities[0])
        draft.vouch_for([document])
    else:
        draft.bring_back(document, rater.best_entity(draft.result()[0], document) or draft.open(None))


def _cut(draft: DraftRun, correction: Correction, rater: Rater) -> None:
    details = draft.run.details
    draft.cut_at(details.first_cut if correction.threshold is None else Cut(correction.threshold, chosen=True))
    confirmed = {key for earlier in draft.run.corrections if earlier.kind == "confirm" for key in earlier.placed}
    alone = {key for key in confirmed & draft.owners.keys() if len(draft.members[draft.owners[key]]) == 1}
    groups = Groups((key for key in draft.owners if key not in alone), draft.rules(), rater.most_alike)
    named = {carrier(draft, e.id, "rename")[1]: e.chosen_label for e in draft.entities.values() if e.chosen_label}
    for key in named.keys() - alone:
        groups.keep_apart(key, [other for other in named.keys() - alone if named[other] != named[key]])
    first = dict(zip(details.leaves, details.first_entities, strict=False)) if correction.threshold is None else {}
    if first:
        originals: dict[str, list[str]] = {}
        for key in first:
            originals.setdefault(first[key], []).extend({key} - alone)
        for keys in originals.values():
            groups.gather(keys)
    else:
        merges = details.merges or []
        labels = cut(np.array(merges).reshape(-1, 3), len(details.leaves), threshold=draft.run.details.threshold)
        groups.follow(details.leaves, merges[: len(labels) - labels.max() - 1])
    leaves = set(details.leaves)
    for ties in draft.members.values():
        if alone.isdisjoint(ties):
            groups.attach([key for key in ties if key not in leaves], [key for key in ties if key in leaves])
    regroup(draft, [*groups.members.values(), *([key] for key in sorted(alone))], first)


def _bound(draft: DraftRun, id: str) -> Sequence[str]:
    """The ties of an entity that a rule names."""
    keys = list(draft.members[id])
    return list(dict.fromkeys([anchor(draft, id), *keys[:_MOST_BOUND]])) if draft.run.details.everyone else keys


_ACTIONS: dict[str, Callable[[DraftRun, Correction, Rater], None]] = {
    "same": _same,
    "different": _different,
    "merge": _merge,
    "split": _split,
    "move": _move,
    "rename": _rename,
    "article": _article,
    "confirm": _confirm,
    "restore": _restore,
    "cut": _cut,
}
