"""Compares texts: by their words, their meaning, their address and their bearers' middle initials."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ......graph.support.arrays import Floats
from .....articles.known_bearers import wiki_detail, wiki_leaning
from .....names.identity import agreements
from .....pile import Pile
from .....terms import spellings, unit_length
from ..base import NOTHING_SHARED, Clues
from ..features import Features, bag_cosines, bag_shares, shared_terms
from .lists import several_bearers
from .meaning import MEANING_VIEWS
from .reading import TextReading

WIKIPEDIA = "Wikipedia"

_SOUGHT_IN_PAGES = ("near", "heading")
_QUOTED_VIEWS = {"words": "around", "words near the name": "near", "title and address": "heading"}
_DISTINCTIVE = {"distinctive": ("passage", "keywords"), "named sense": ("named",)}
_UNSEEN_DOCUMENTS = {"distinctive": 6, "named sense": 2}
_RANKED_BY = {"distinctive": 1, "passage as bearer": 1, "around": 2}
_AGREEMENT = 5
_LARGEST_SEEN, _SHOWN_WORDS = 600, 8


class TextClues(Clues[TextReading]):
    kinds: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "words": ("page", "rare", "around", "names"),
        "words near the name": ("near", "stems", "beside", "stated"),
        "phrases": ("phrases",),
        "title and address": ("heading", "site"),
        "middle initials": ("initials",),
        "meaning": (*MEANING_VIEWS, "distinctive", "named sense", "rank"),
    }
    listing = tuple(_QUOTED_VIEWS)
    searched_view = "around"
    pooled_views = ("around", "stems", "phrases")

    def compare(self, views: Collection[str] | None = None) -> Features:
        readings, features = self.readings, Features(len(self))
        bags = {view: [reading.bags[view] for reading in readings] for view in readings[0].bags}
        for view, found in bags.items():
            if views is None or view in views:
                features.add_view(view, np.sqrt(bag_cosines(found)))
        for view in readings[0].vectors:
            dense = np.array([reading.vectors[view] for reading in readings])
            features.add_view(view, dense @ dense.T, embedded=True)
        if readings[0].vectors and (views is None or "distinctive" in views):
            _add_against_the_pile(features, readings)
        for view in _SOUGHT_IN_PAGES:
            features.add_both_ways(f"{view}/in the other, ", np.sqrt(bag_shares(bags[view], bags["page"])))
        features.of_pairs |= _compare_initials(readings)
        languages = np.unique([reading.language for reading in readings], return_inverse=True)[1]
        features.of_pairs["language/differs"] = np.not_equal.outer(languages, languages).astype(np.float32)
        for trait in readings[0].traits:
            features.of_documents[f"traits/{trait}"] = np.array([r.traits[trait] for r in readings], np.float32)
        features.of_pile["pile/size"] = float(np.log(min(len(readings), _LARGEST_SEEN)))
        features.of_pile["pile/length"] = float(features.of_documents["traits/length"].mean())
        return features

    def leaning(self) -> Floats:
        leaning: Floats = _AGREEMENT * agreements([reading.identity for reading in self.readings])
        return leaning + self._wiki_leaning

    def outside_evidence(self, a: int, b: int) -> list[dict[str, Any]]:
        ours, theirs = self.readings[a].knowledge, self.readings[b].knowledge
        if not (ours and theirs and (weight := float(self._wiki_leaning[a, b]))):
            return []
        return [{"kind": WIKIPEDIA, "weight": weight, "detail": wiki_detail(ours, theirs)}]

    @cached_property
    def _wiki_leaning(self) -> Floats:
        return wiki_leaning([reading.knowledge for reading in self.readings])

    def outside_kinds(self) -> list[str]:
        return [WIKIPEDIA] * any(reading.knowledge for reading in self.readings)

    def flags(self, chances: Floats) -> dict[int, list[str]]:
        absent = {at: ["name-absent"] for at, reading in enumerate(self.readings) if not reading.mentions}
        lists = np.flatnonzero(several_bearers(self.readings, chances)).tolist()
        return absent | {at: ["several-bearers"] for at in lists}

    def views(self) -> set[str]:
        return super().views() | {"initials" for reading in self.readings if _initial(reading)}

    def detail(self, kind: str, pile: Pile, a: int, b: int) -> str:
        ours, theirs = self.readings[a], self.readings[b]
        if kind == "meaning":
            return f"cosine {float(ours.vectors['passage'] @ theirs.vectors['passage']):.2f}" if ours.vectors else ""
        if kind == "middle initials":
            initials = _initial(ours).upper(), _initial(theirs).upper()
            return " and ".join(initials) if all(initials) else ""
        if kind == "phrases":
            count = len(shared_terms(ours.bags["phrases"], theirs.bags["phrases"]))
            return f"pairs of words in common: {count}" if count else ""
        view = _QUOTED_VIEWS[kind]
        if not (len(ours.bags[view].terms) and len(theirs.bags[view].terms)):
            return ""
        shared = shared_terms(ours.bags[view], theirs.bags[view])[:_SHOWN_WORDS]
        spelt = spellings(pile.subset([a, b]), shared)
        said = [spelt[word] for word in shared.tolist() if word in spelt]
        if view == "heading" and len(shared_terms(ours.bags["site"], theirs.bags["site"])):
            said.insert(0, "the same site")
        return ", ".join(said) or NOTHING_SHARED


def _add_against_the_pile(features: Features, readings: Sequence[TextReading]) -> None:
    """What two meanings share beyond the pile's own, and where each ranks among the other's nearest."""
    for name, views in _DISTINCTIVE.items():
        if found := [view for view in views if view in readings[0].vectors]:
            vectors = unit_length(np.array([np.concatenate([one.vectors[view] for view in found]) for one in readings]))
            # The mean of a few documents is mostly their own.
            vectors = unit_length(vectors - vectors.sum(axis=0) / (len(readings) + _UNSEEN_DOCUMENTS[name]))
            features.add_view(name, vectors @ vectors.T, embedded=True)
    likeness = sum(weight * features.of_pairs[f"{view}/similarity"] for view, weight in _RANKED_BY.items())
    ranks = np.log1p(np.argsort(np.argsort(np.eye(len(readings)) * 9 - likeness, stable=True)), dtype=np.float32)
    features.add_both_ways("rank/", ranks)


def _initial(reading: TextReading) -> str:
    return "".join(reading.identity.name.given[1:2])[:1]


def _compare_initials(readings: Sequence[TextReading]) -> dict[str, Floats]:
    letters = np.array([_initial(reading) for reading in readings])
    has, equal = letters != "", np.equal.outer(letters, letters)
    both = np.outer(has, has)
    comparisons = {"agree": both & equal, "differ": both & ~equal, "one has": np.not_equal.outer(has, has)}
    return {f"initials/{name}": pairs.astype(np.float32) for name, pairs in comparisons.items()}
