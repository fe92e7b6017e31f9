"""Makes entities of new groups, keeping the ids and what the user chose for them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ...graph.runs.model import Entity
from .draft import DraftRun

_Chosen = tuple[int, str, Entity]
"""When the user chose something for an entity, the tie that it goes with, and the entity."""


def regroup(draft: DraftRun, groups: Sequence[list[str]], ids: Mapping[str, str] | None = None) -> None:
    """`groups` hold all ties of some entities. An id goes to the group with most of its ties, by `ids` if given."""
    sources = [draft.entities[id] for id in dict.fromkeys(draft.owners[key] for group in groups for key in group)]
    labels = sorted((_choice(draft, e, "rename") for e in sources if e.chosen_label), key=lambda choice: choice[0])
    articles = sorted((_choice(draft, e, "article") for e in sources if e.article_chosen), key=lambda choice: choice[0])
    heirs = _heirs(groups, [ids or {}, draft.owners])
    claimed = set(heirs.values())
    for place in sorted(range(len(groups)), key=lambda place: (-len(groups[place]), min(groups[place]))):
        if heirs.get(place) not in draft.entities:
            heirs[place] = draft.open(draft.entities[draft.owners[groups[place][0]]], heirs.get(place), claimed)
    firsts = {entity.id: next(iter(draft.members[entity.id])) for entity in sources}
    for place, group in enumerate(groups):
        draft.place(group, heirs[place])
    for gone in sources:
        if not draft.members[gone.id]:
            _absorb(draft.edit(draft.owners[firsts[gone.id]]), gone)
    _carry_labels(draft, labels)
    _carry_articles(draft, articles)


def anchor(draft: DraftRun, id: str) -> str:
    """The tie that stands for an entity in a correction."""
    ties, typical = draft.members[id], draft.entities[id].profile.get("typical")
    return next((key for key, tie in ties.items() if tie.document == typical), None) or min(ties)


def carrier(draft: DraftRun, id: str, kind: str) -> tuple[int, str]:
    """The number of the latest such correction of an entity, and the tie that its choice goes with."""
    entity = draft.entities[id]
    chosen = entity.chosen_label if kind == "rename" else entity.article
    for number, correction in reversed(list(enumerate(draft.run.corrections))):
        if (correction.kind, correction.label) == (kind, chosen):
            if here := [key for key in correction.placed if draft.owners.get(key) == id]:
                return number, here[0]
            if id in correction.entities:
                return number, anchor(draft, id)
    return -1, anchor(draft, id)


def _choice(draft: DraftRun, entity: Entity, kind: str) -> _Chosen:
    return *carrier(draft, entity.id, kind), entity


def _heirs(groups: Sequence[list[str]], claims: Sequence[Mapping[str, str]]) -> dict[int, str]:
    heirs: dict[int, str] = {}
    given = set()
    for ids in claims:
        overlaps = Counter((place, ids[key]) for place, group in enumerate(groups) for key in group if key in ids)
        for place, id in sorted(overlaps, key=lambda pair: (-overlaps[pair], len(pair[1]), pair[1], pair[0])):
            if place not in heirs and id not in given:
                heirs[place] = id
                given.add(id)
    return heirs


def _absorb(survivor: Entity, gone: Entity) -> None:
    names = dict.fromkeys([*survivor.aliases, gone.name, *gone.aliases])
    survivor.aliases = [name for name in names if name and name != survivor.name]
    survivor.external_id = survivor.external_id or gone.external_id


def _carry_labels(draft: DraftRun, choices: list[_Chosen]) -> None:
    """Where two meet, the later stays."""
    wanted = {draft.owners[key]: entity.chosen_label for _, key, entity in choices}
    for id in {entity.id for *_, entity in choices} | wanted.keys():
        if draft.entities[id].chosen_label != wanted.get(id):
            set_label(draft.edit(id), wanted.get(id))


def _carry_articles(draft: DraftRun, choices: list[_Chosen]) -> None:
    wanted = {draft.owners[key]: entity.article for _, key, entity in choices}
    for id in {entity.id for *_, entity in choices} | wanted.keys():
        entity = draft.entities[id]
        if (entity.article_chosen, entity.article) != (id in wanted, wanted.get(id)):
            set_article(draft, id, wanted.get(id), chosen=id in wanted)


def set_label(entity: Entity, label: str | None) -> None:
    entity.chosen_label, entity.label = label, label or entity.profile.get("automatic_label", entity.id)


def set_article(draft: DraftRun, id: str, title: str | None, *, chosen: bool) -> None:
    draft.describe_again(id)
    entity = draft.edit(id)
    entity.article, entity.article_chosen, entity.article_probability = title, chosen, 1.0 if title else None
