"""The loaded wiki as a semantic network."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..errors import ConflictError, NoNetworkError
from ..server.database import Database
from ..support.arrays import Floats
from . import queries as queries
from . import titles
from .cache import Cache
from .cache_files import ensure_cache, file_states, open_cache
from .info import NetworkInfo, network_info
from .neighbourhood import Neighbourhood, neighbourhood
from .relatedness import milne_witten, most_related, shared_inlinks
from .titles import Concept

_REMEMBERED_TITLES = 100_000
_PAIRS_PER_QUERY = 1_000
_MANY_PAIRS = 100


@dataclass(frozen=True)
class RelatedConcept:
    title: str
    relatedness: float
    inlinks: int
    shared: int


@dataclass(frozen=True)
class Relation:
    a: str
    b: str
    relatedness: float
    inlinks_a: int
    inlinks_b: int
    shared: int
    """How many articles link to both."""


class Network:
    """One network, as it was when opened. After another is loaded, `current()` gives the new one.

    Titles resolve through redirects and letter case. An unknown one raises `UnknownTitleError`.
    """

    def __init__(self, database: Database, info: NetworkInfo, activity: object = None) -> None:
        self.database = database
        self.info = info
        self._activity = activity
        self._cache_states: object = None
        self._resolved: dict[str, Concept] = {}

    @classmethod
    def open(cls, database: Database | None = None) -> Network:
        network = cls.open_if_loaded(database)
        if network is None:
            raise NoNetworkError(
                "No wiki is loaded. Run `namesakes load simplewiki`, or `namesakes load` on dump files."
            )
        return network

    @classmethod
    def open_if_loaded(cls, database: Database | None = None) -> Network | None:
        database = database or Database()
        activity = database.home.activity() if database.managed else None
        info = network_info(database)
        return cls(database, info, activity) if info else None

    def is_current(self) -> bool:
        """For the managed server this looks at a few files; for an existing one it is a query."""
        if self._is_untouched():
            return True
        activity = self.database.home.activity() if self.database.managed else None
        if network_info(self.database) != self.info:
            return False
        self._activity = activity
        return True

    def current(self) -> Network:
        return self if self.is_current() else Network.open(self.database)

    @cached_property
    def cache(self) -> Cache:
        """Filled from Neo4j if it is missing, damaged or of another network."""
        return self._watched(ensure_cache(self.database, self.info))

    def concept(self, title: str) -> Concept:
        return self._concepts(title)[0]

    def find(self, wanted: Sequence[str]) -> list[Concept | None]:
        """Many titles at once; None for those that name no concept."""
        self._check_current()
        return titles.find(self.database, wanted)

    def search(self, text: str, limit: int = 10, offset: int = 0) -> list[Concept]:
        """Concepts whose title or redirect starts with `text`, or that it is a surface form of, mistyped or not."""
        return titles.search(self.database, text, limit, offset)

    def details(self, title: str, limit: int = 50) -> dict[str, Any]:
        """A concept with its `outlinks`, `categories`, `redirects` and `surface_forms`."""
        concept = self.concept(title)
        return asdict(concept) | self.database.read(queries.DETAILS, id=concept.id, limit=limit)[0]

    def relatedness(self, a: str, b: str, *, cache: bool = True) -> float:
        """From 0 to 1. Without `cache`, Neo4j intersects the inlinks."""
        return self.relate(a, b, cache=cache).relatedness

    def relate(self, a: str, b: str, *, cache: bool = True) -> Relation:
        first, second = self._concepts(a, b)
        return self._relations([(first, second)], cache)[0]

    def relate_at_once(self, a: str, b: str) -> Relation | None:
        """None where `relate` would have to wait for Neo4j."""
        first, second = self._resolved.get(a), self._resolved.get(b)
        if first and second and self._is_untouched() and "cache" in vars(self):
            return self._relations([(first, second)], cache=True)[0]
        return None

    def relate_pairs(self, pairs: Sequence[tuple[str, str]], *, cache: bool = True) -> list[float | None]:
        """None for a pair with an unknown title."""
        found = self.find([title for pair in pairs for title in pair])
        known = {at: (a, b) for at, (a, b) in enumerate(zip(found[::2], found[1::2], strict=True)) if a and b}
        relations = dict(zip(known, self._relations(list(known.values()), cache), strict=True))
        return [relations[at].relatedness if at in relations else None for at in range(len(pairs))]

    def matrix(self, wanted: Sequence[str]) -> Floats:
        """The relatedness of every pair."""
        from .bulk_relatedness import all_pairs

        concepts = [found or self.concept(title) for title, found in zip(wanted, self.find(wanted), strict=True)]
        return all_pairs(self.cache, self.cache.rows_of([concept.id for concept in concepts]))

    def shared_inlinks(self, a: str, b: str, limit: int = 20, offset: int = 0, *, cache: bool = True) -> list[str]:
        """The articles that link to both, the most linked first."""
        first, second = self._concepts(a, b)
        if cache and self._has_cache():
            rows = shared_inlinks(self.cache, *self.cache.rows_of([first.id, second.id]))
            order = np.argsort(-self.cache.inlink_counts(rows), kind="stable")
            return self.cache.titles(rows[order[offset : offset + limit]])
        found = self.database.read(queries.LIST_SHARED, a=first.id, b=second.id, limit=limit, offset=offset)
        return [row["title"] for row in found]

    def related(self, title: str, limit: int = 20) -> list[RelatedConcept]:
        row = self._row(title)
        rows, values, shared = most_related(self.cache, row, limit)
        columns = (values.tolist(), self.cache.inlink_counts(rows).tolist(), shared.tolist())
        return list(map(RelatedConcept, self.cache.titles(rows), *columns, strict=True))

    def neighbours(self, title: str, limit: int = 50) -> Neighbourhood:
        row = self._row(title)
        return neighbourhood(self.cache, row, limit)

    def shortest_path(self, a: str, b: str) -> list[str] | None:
        """The titles along a shortest chain of links from `a` to `b`; None if it would take over 12 links."""
        first, second = self._concepts(a, b)
        if first == second:
            return [first.title]
        paths = self.database.read(queries.SHORTEST_PATH, a=first.id, b=second.id)
        return list(paths[0]["titles"]) if paths else None

    def _is_untouched(self) -> bool:
        """Whether the managed server's files show that nothing was written."""
        if self._cache_states and self._cache_states != file_states(self.database, self.info):
            # Reading a mapped file past its new end would kill the process.
            vars(self).pop("cache", None)
        return self._activity is not None and self._activity == self.database.home.activity()

    def _check_current(self) -> None:
        if not self.is_current():
            raise ConflictError("The network was replaced or edited after it was opened. Open it again.")

    def _concepts(self, *wanted: str) -> list[Concept]:
        self._check_current()
        return [self._resolve(title) for title in wanted]

    def _resolve(self, title: str) -> Concept:
        if not (concept := self._resolved.get(title)):
            if len(self._resolved) >= _REMEMBERED_TITLES:
                self._resolved.clear()
            concept = self._resolved[title] = titles.resolve(self.database, title)
        return concept

    def _row(self, title: str) -> int:
        """It may find the cache damaged, so call it before taking that."""
        wanted = [self.concept(title).id]
        return int(self.cache.rows_of(wanted)[0])

    def _has_cache(self) -> bool:
        if "cache" not in vars(self) and (found := open_cache(self.database, self.info)):
            self.cache = self._watched(found)
        return "cache" in vars(self)

    def _watched(self, cache: Cache) -> Cache:
        self._cache_states = file_states(self.database, self.info)
        return cache

    def _relations(self, pairs: list[tuple[Concept, Concept]], cache: bool) -> list[Relation]:
        ids = [(a.id, b.id) for a, b in pairs]
        # A few pairs do not repay filling the cache.
        cached = cache and (len(pairs) > _MANY_PAIRS or self._has_cache())
        counts = self._count_in_cache(ids) if cached else self._count_in_neo4j(ids)
        inlinks_a, inlinks_b, shared = np.array(counts, np.int64).reshape(-1, 3).T
        values = milne_witten(inlinks_a, inlinks_b, shared, self.info.concepts).tolist()
        return [
            Relation(a.title, b.title, 1.0 if a.id == b.id else value, *count)
            for (a, b), value, count in zip(pairs, values, counts, strict=True)
        ]

    def _count_in_cache(self, pairs: list[tuple[int, int]]) -> list[list[int]]:
        cache = self.cache
        rows = cache.rows_of([concept for pair in pairs for concept in pair]).reshape(-1, 2)
        sizes = cache.inlink_counts(rows).tolist()
        return [[*size, len(shared_inlinks(cache, a, b))] for (a, b), size in zip(rows.tolist(), sizes, strict=True)]

    def _count_in_neo4j(self, pairs: list[tuple[int, int]]) -> list[list[int]]:
        counts = {
            tuple(row["pair"]): row["counts"]
            for start in range(0, len(pairs), _PAIRS_PER_QUERY)
            for row in self.database.read(queries.COUNT_SHARED, pairs=pairs[start : start + _PAIRS_PER_QUERY])
        }
        return [counts[pair] for pair in pairs]
