"""How likely the ties of a run are to be one bearer, pair by pair."""

import heapq
import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...graph.network.network import Network
from ...graph.runs.model import Entity, Run, Tie, document_of
from ...graph.support.arrays import Floats, Ints
from ..archive.keys import is_of_people
from ..methods import METHODS
from ..methods.auto.method import by_words_alone
from ..methods.base import Method
from ..methods.linkage import affinities
from ..pile import Pile
from ..results.reopening import method_of, pile_of, readable, settings_of
from ..settings import Settings
from .naming import TEXTS_TO_DIVIDE
from .rules import Rule, owners_in

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MOST_RATED = 1_000

_KEPT = 8
_SHARPNESS = 3
_THRESHOLD_OF_WORDS = 0.05
_COMPARED_MEMBERS = 50
_COMPARED_CHARACTERS = 20_000

_latest: dict[str, Floats | None] = {}
"""A review asks for the same ratings after every answer."""


class Sample(NamedTuple):
    ties: list[Tie]
    pile: Pile

    @property
    def keys(self) -> list[str]:
        return [tie.key for tie in self.ties]


class Rater:
    """Asks the run's method. If that rates no pairs, or is not at hand, the documents' words stand in."""

    def __init__(self, run: Run, network: Network | None, method: str | Method | None = None) -> None:
        self.run, self.network = run, network
        self.method = method_of(run, method) if method or run.method in METHODS else None
        if self.method and self.method.needs_network and network is None:
            self.method = None
        self._samples: dict[tuple[str, ...], Sample] = {}

    def of(self, changed: Run) -> Rater:
        """For the same documents in other entities, without reading them again."""
        rater = Rater(changed, self.network, self.method)
        rater._samples = self._samples
        return rater

    def sample(self, entities: Sequence[Entity], first: Iterable[str] = ()) -> Sample:
        """Their ties and their namesakes', as many as can be rated: `first`, then theirs, whatever the run's order."""
        piles, wanted = {entity.pile for entity in entities}, set(first)
        own = {tie.key for entity in entities for tie in entity.ties}
        ties = readable(self.run, [tie for entity in self.run.entities if entity.pile in piles for tie in entity.ties])
        ties.sort(key=lambda tie: tie.key)
        most = TEXTS_TO_DIVIDE if self.run.details.everyone else MOST_RATED
        if len(ties) > most:
            keys = (tie.key for tie in ties)
            kept = set(heapq.nsmallest(most, keys, key=lambda k: (k not in wanted, k not in own, checksum([k]))))
            ties = [tie for tie in ties if tie.key in kept]
        if (known := tuple(tie.key for tie in ties)) not in self._samples:
            largest = max(entities, key=lambda entity: len(entity.ties))
            self._samples[known] = Sample(ties, pile_of(self.run, ties, self.network, largest))
        return self._samples[known]

    def ratings(self, sample: Sample) -> Floats | None:
        """The method's own. They are shared, so not to be changed."""
        if self.method is None or not sample.ties:
            return None
        settings, stamp = self.run.settings | {"k": None, "threshold": None}, self.network and self.network.info.stamp
        key = json.dumps([self.run.id, self.run.created, self.run.method, settings, stamp, sample.keys])
        found = _latest.pop(key) if key in _latest else self.method.rate(sample.pile, self._settings)
        _latest[key] = found
        for old in list(_latest)[:-_KEPT]:
            _latest.pop(old, None)
        return found

    def chances(self, sample: Sample) -> Floats:
        """A similarity that is no probability is put on a scale where the run's threshold is an even chance."""
        ratings = self.ratings(sample)
        if ratings is None:
            ratings = _as_chances(self.cosines([[key] for key in sample.keys]), _THRESHOLD_OF_WORDS)
        elif self.method and not self.method.rates_are_probabilities:
            ratings = _as_chances(ratings, self.run.details.threshold or _THRESHOLD_OF_WORDS)
        chances = np.array(ratings, np.float32)
        np.fill_diagonal(chances, 1)
        return chances

    def best_entity(self, run: Run, document: str) -> str | None:
        """Where a document that is in no entity of `run` more likely belongs than not."""
        lone = Entity("", "", [Tie(document)])
        larger = self.of(replace(run, entities=[*run.entities, lone]))
        sample, owners = larger.sample([lone]), owners_in(run)
        others = [at for at, key in enumerate(sample.keys) if key != document]
        if not 0 < len(others) < len(sample.keys):
            return None
        ids, labels = np.unique([owners[key] for key in sample.keys if key != document], return_inverse=True)
        [closeness] = affinities(larger.chances(sample)[np.ix_([sample.keys.index(document)], others)], labels)
        return str(ids[closeness.argmax()]) if closeness.max() >= 0.5 else None

    def most_alike(self, group: list[str], candidates: list[list[str]]) -> int:
        return int(self.cosines([group, *candidates])[0, 1:].argmax())

    def cosines(self, groups: list[list[str]]) -> Floats:
        """Between the words of groups of ties."""
        from scipy.sparse import csr_array

        from ..terms import cosines, unit_rows

        positions, vectors = self._words
        rows = [
            [positions[d] for d in map(document_of, group[:_COMPARED_MEMBERS]) if d in positions] for group in groups
        ]
        cells = np.repeat(np.arange(len(rows)), list(map(len, rows))), [at for row in rows for at in row]
        return cosines(unit_rows(csr_array((np.ones(len(cells[0])), cells), (len(rows), len(positions))) @ vectors))

    @property
    def _settings(self) -> Settings:
        """Embedding an archive's documents again would take seconds for each click."""
        settings = settings_of(self.run)
        return by_words_alone(settings) if self.run.details.everyone and self.run.method == "auto" else settings

    @cached_property
    def _words(self) -> tuple[dict[str, int], csr_array]:
        from ...graph.text.tokens import tokenise
        from ..terms import count_terms, tf_idf

        observations = self.run.observations
        texts = (f"{o.title or ''} {o.snippet or ''} {o.text[:_COMPARED_CHARACTERS]}" for o in observations)
        terms = count_terms([tokenise(text).hashes for text in texts]).shared()
        return {o.id: position for position, o in enumerate(observations)}, tf_idf(terms.counts)


def is_by_name_alone(entity: Entity) -> bool:
    """An archive's places and organisations are. Their documents' topics say nothing of which is meant."""
    return entity.pile is not None and not is_of_people(entity.pile)


def informed(chances: Floats, keys: Sequence[str], rules: Iterable[Rule], labels: Ints) -> Floats:
    """With the user's answers put in. What is said of a tie also goes for its like, as far as they are alike."""
    positions, known = {key: at for at, key in enumerate(keys)}, chances.copy()
    for rule in rules:
        ties = [positions[key] for key in rule.keys if key in positions]
        if len(ties) < 2 or not (rule.together or rule.keys[0] in positions):
            continue
        if rule.together:
            named = [positions[key] for key in rule.source.placed if key in positions]
            like = known[:, [at for at in named if labels[at] == labels[ties[0]]] or ties].max(axis=1)
            like[ties] = 1
            np.maximum(known, np.outer(like, like), out=known)
        else:
            first, others = ties[0], ties[1:]
            ours = known[first] * (labels == labels[first])
            theirs = known[:, others].max(axis=1) * np.isin(labels, labels[others])
            doubt = 1 - np.outer(ours, theirs)
            known *= doubt * doubt.T
    return known


def _as_chances(similarity: Floats, threshold: float) -> Floats:
    odds = (similarity / threshold) ** _SHARPNESS
    chances: Floats = odds / (1 + odds)
    return chances


def checksum(keys: Iterable[str]) -> int:
    """Whatever their order."""
    return sum(zlib.crc32(key.encode(errors="replace")) for key in keys)
