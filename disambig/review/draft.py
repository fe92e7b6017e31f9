"""A run while it is being corrected. It notes what each correction changes, so that it can be taken back."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from ...graph.runs.model import Before, Correction, Cut, Entity, Reason, Run, Tie, surviving
from ...graph.runs.rows import entity_order
from ..results.reopening import cut_of
from .ratings import checksum
from .rules import Rule, holding

_UNDESCRIBED = -1


class DraftRun:
    """Leaves the run that it starts from alone. An entity's own `ties` are out of date until `result`."""

    def __init__(self, run: Run) -> None:
        self.run = replace(run, merged=dict(run.merged), corrections=list(run.corrections))
        self.entities = {entity.id: entity for entity in run.entities}
        self.members = {entity.id: {tie.key: tie for tie in entity.ties} for entity in run.entities}
        self.owners = {key: id for id, ties in self.members.items() for key in ties}
        self.notes: list[str] = []
        self._described: dict[str, int] = {}
        """For each entity that was touched, the checksum of the ties that its description is of."""
        self._before = Before()
        self._snapshots: dict[str, Entity] = {}
        self._noted: set[str] = set()
        self._spare_ids: list[str] = []

    def rules(self) -> list[Rule]:
        return holding(self.run.corrections, self.owners)

    def begin(self, correction: Correction) -> None:
        """One that is made again opens the entities that it opened the first time."""
        self._spare_ids = list(correction.before.opened) if correction.before else []
        self._before = correction.before = Before()
        self._snapshots, self._noted = {}, set()

    def edit(self, id: str) -> Entity:
        """The entity, free to be changed."""
        if id not in self._described:
            self._described[id] = checksum(self.members[id])
        if id not in self._snapshots and id not in self._before.opened:
            self._snapshots[id] = replace(self.entities[id], ties=[])
            self._before.entities.append(self._snapshots[id])
            self._before.checksums[id] = self._described[id]
        entity = self.entities[id] = replace(self.entities[id])
        return entity

    def describe_again(self, id: str) -> None:
        self.edit(id)
        self._described[id] = _UNDESCRIBED

    def open(self, like: Entity | None, id: str | None = None, taken: Collection[str] = ()) -> str:
        spare = (id for id in self._spare_ids if id not in taken and id not in self._before.opened)
        id = id or next(spare, None) or self.run.new_entity_id()
        self._before.opened.append(id)
        if id not in self.entities:
            self._put(Entity(id, "", []), _UNDESCRIBED)
        if like:
            self.entities[id] = replace(self.entities[id], kind=like.kind, pile=like.pile)
        return id

    def place(self, keys: Iterable[str], id: str) -> None:
        keys = [key for key in keys if self.owners[key] != id]
        sources = list(dict.fromkeys(self.owners[key] for key in keys))
        for changed in [*sources, id] if keys else []:
            self.edit(changed)
        for key in keys:
            self._note(key)
            self._move(self.members[self.owners[key]][key], id)

    def vouch_for(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.edit(self.owners[key])
            self._note(key)
            ties = self.members[self.owners[key]]
            ties[key] = replace(ties[key], confidence=1.0, reviewed=True)

    def bring_back(self, document: str, id: str) -> None:
        self.edit(id)
        reason = self.run.observations[self.run.position(document)].set_aside
        self._before.set_aside[document] = reason or "name-absent"
        self._set_aside(document, None)
        self._move(Tie(document), id)
        self._noted.add(document)

    def cut_at(self, cut: Cut) -> None:
        self._before.cut = cut_of(self.run)
        self._apply(cut)

    def close_empty(self, earlier: dict[str, str]) -> None:
        """Each entity without ties leads to where most of those went that it had in `earlier`."""
        empty = {id for id in self._described if self.members.get(id) == {}}
        heirs: dict[str, Counter[str]] = {id: Counter() for id in empty}
        for key, id in earlier.items() if empty else ():
            if id in empty and key in self.owners:
                heirs[id][self.owners[key]] += 1
        for id in empty:
            del self.entities[id], self.members[id]
            if heirs[id]:
                self.run.merged[id] = heirs[id].most_common(1)[0][0]

    def take_back(self, before: Before) -> None:
        """Exact if every later correction of the same entities has been taken back."""
        earlier = dict(self.owners)
        self._described |= dict.fromkeys(before.opened, _UNDESCRIBED)
        for entity in before.entities:
            self._put(entity, before.checksums.get(entity.id, _UNDESCRIBED))
        for entity in before.entities:
            for tie in entity.ties:
                self._move(tie, entity.id)
        for document, reason in before.set_aside.items():
            del self.members[self.owners.pop(document)][document]
            self._set_aside(document, reason)
        if before.cut:
            self._apply(before.cut)
        self.close_empty(earlier)

    def dissolve(self, before: Before) -> None:
        """Documents that were assigned to an entity which is undone go back with the others."""
        if sources := sorted(before.entities, key=lambda entity: -len(entity.ties)):
            earlier, home = dict(self.owners), surviving(self.run.merged, sources[0].id)
            for id in before.opened if home in self.entities else ():
                if id != home:
                    self._described.setdefault(home, checksum(self.members[home]))
                    for tie in list(self.members.get(id, {}).values()):
                        self._move(tie, home)
            self.close_empty(earlier)

    def result(self) -> tuple[Run, list[Entity]]:
        """The run, and those of its entities that need describing. The touched ones are copies."""
        positions = {observation.id: position for position, observation in enumerate(self.run.observations)}
        entities, stale = [], []
        for id in sorted(self.entities, key=entity_order):
            entity = self.entities[id]
            if id in self._described:
                ties = sorted(self.members[id].values(), key=lambda t: (positions.get(t.document, -1), t.bearer))
                entity = replace(entity, ties=ties)
                stale += [entity] * (self._described[id] != checksum(self.members[id]))
            entities.append(entity)
        return replace(self.run, entities=entities), stale

    def current(self, ids: Iterable[str]) -> Sequence[Entity]:
        return [replace(self.entities[id], ties=list(self.members[id].values())) for id in dict.fromkeys(ids)]

    def _put(self, entity: Entity, described: int) -> None:
        self.entities[entity.id], self._described[entity.id] = entity, described
        self.members.setdefault(entity.id, {})
        self.run.merged.pop(entity.id, None)

    def _note(self, key: str) -> None:
        owner = self.owners[key]
        if owner in self._snapshots and key not in self._noted:
            self._snapshots[owner].ties.append(self.members[owner][key])
        self._noted.add(key)

    def _move(self, tie: Tie, id: str) -> None:
        if tie.key in self.owners:
            del self.members[self.owners[tie.key]][tie.key]
        self.members[id][tie.key], self.owners[tie.key] = tie, id

    def _set_aside(self, document: str, reason: Reason | None) -> None:
        self.run.observations = [replace(o, set_aside=reason) if o.id == document else o for o in self.run.observations]

    def _apply(self, cut: Cut) -> None:
        self.run.settings = self.run.settings | {"k": cut.k, "threshold": cut.threshold if cut.chosen else None}
        self.run.details = replace(self.run.details, threshold=cut.threshold)
