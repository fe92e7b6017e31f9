"""What the judge needs of any kind of document."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np

from .....graph.support.arrays import Bools, Floats, Ints
from ....names.identity import Identity, contradictions
from ....pile import Pile
from .features import Bag, Features


@dataclass
class Reading:
    """What one document says about one bearer."""

    key: tuple[bytes, str]
    """Sorts readings by what they say. Copies of one document share a key, and count once."""
    identity: Identity
    bags: dict[str, Bag]
    vectors: dict[str, Floats] = field(default_factory=dict, kw_only=True)


NOTHING_SHARED = "no telling word in common"


class Clues[Read: Reading](ABC):
    """A pile's readings, and how two of them are compared."""

    kinds: ClassVar[Mapping[str, tuple[str, ...]]]
    """The views that make up each kind of evidence."""
    listing: ClassVar[tuple[str, ...]]
    """The kinds whose detail lists what is shared."""
    searched_view: ClassVar[str]
    """The bag by which a large pile's likely pairs are found."""
    pooled_views: ClassVar[tuple[str, ...]] = ()
    """The bags that the second look also compares between the two documents' companies, as it does all vectors."""

    def __init__(self, readings: Iterable[Read]) -> None:
        self.readings = list(readings)

    def __len__(self) -> int:
        return len(self.readings)

    def part(self, places: Iterable[int]) -> Self:
        return type(self)(self.readings[at] for at in places)

    @abstractmethod
    def compare(self, views: Collection[str] | None = None) -> Features:
        """At least the features of these views; by default, of all. Needs two readings or more."""

    @abstractmethod
    def detail(self, kind: str, pile: Pile, a: int, b: int) -> str:
        """What two readings have in common, in words. Empty if they have no evidence of this kind."""

    def decisive(self, a: int, b: int) -> tuple[str, str] | None:
        """The kind and the detail of a fact that settles or sways the pair outside the networks."""
        return None

    def outside_evidence(self, a: int, b: int) -> list[dict[str, Any]]:
        """The part of `leaning` that comes from beyond the documents, each with a kind, a weight and a detail."""
        return []

    def outside_kinds(self) -> list[str]:
        return []

    def add_company(self, features: Features, chances: Floats) -> None:  # noqa: B027
        """Adds features of its own for the second look, from the first look's `chances`."""

    def settled(self) -> tuple[Bools, Bools]:
        """The pairs that are surely one bearer, and those that are surely two."""
        everyone = np.arange(len(self))
        return np.eye(len(self), dtype=bool), self.contradict(everyone, everyone)

    def contradict(self, ours: Ints, theirs: Ints) -> Bools:
        return contradictions(*([self.readings[at].identity for at in places] for places in (ours, theirs)))

    def flags(self, chances: Floats) -> dict[int, list[str]]:
        """By position. A flagged document must not join entities together."""
        return {}

    @abstractmethod
    def leaning(self) -> Floats:
        """Log-odds for each pair from what the labelled sets seldom have: a shared year of birth, or a wiki."""

    def views(self) -> set[str]:
        """Those in which some reading has anything."""
        bags = {view for reading in self.readings for view, bag in reading.bags.items() if len(bag.terms)}
        return bags | {view for reading in self.readings for view in reading.vectors}
