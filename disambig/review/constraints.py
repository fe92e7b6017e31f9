"""Groups a run's documents by its dendrogram, as far as the user's corrections allow."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ...graph.runs.model import Correction, Run

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_COMPARED_MEMBERS = 50
_COMPARED_CHARACTERS = 20_000


class Groups:
    """Disjoint sets of document ids, some of which must stay apart. Each is known by one member, its root."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._parents = {observation.id: observation.id for observation in run.observations}
        self._members = {document: [document] for document in self._parents}
        self._foes: dict[str, set[str]] = {document: set() for document in self._parents}

    def root(self, document: str) -> str:
        while (parent := self._parents[document]) != document:
            self._parents[document] = document = self._parents[parent]
        return document

    def all(self) -> list[list[str]]:
        return list(self._members.values())

    def are_apart(self, a: str, b: str) -> bool:
        return self.root(b) in self._foes[self.root(a)]

    def obey(self, corrections: Sequence[Correction]) -> None:
        """The latest first. A `same` that would undo a later correction is passed over whole."""
        for correction in reversed(corrections):
            roots = self._roots(correction.documents)
            if correction.kind == "different":
                self.keep_apart(roots[0], roots[1:])
            elif correction.kind == "same" and not set(roots) & set().union(*(self._foes[root] for root in roots)):
                for root in roots[1:]:
                    self._join(roots[0], root)

    def keep_apart(self, document: str, others: Iterable[str]) -> None:
        root = self.root(document)
        for other in set(self._roots(others)) - {root}:
            self._foes[root].add(other)
            self._foes[other].add(root)

    def follow(self, merges: Sequence[Sequence[float]], only: set[str] | None = None) -> None:
        """Replays some first rows of the run's dendrogram, over all its leaves or `only` some."""
        nodes = [[leaf] if only is None or leaf in only else [] for leaf in self._run.details.leaves]
        for left, right, _ in merges:
            nodes.append(self._pour(nodes[int(left)], nodes[int(right)]))

    def gather(self, documents: Iterable[str]) -> None:
        """Joins their groups into as few as it can."""
        roots = sorted(self._roots(documents), key=lambda root: (not self._foes[root], -len(self._members[root])))
        self._pour([], roots)

    def attach(self, documents: Sequence[str], hosts: Sequence[str]) -> None:
        """Puts each with the most alike of `hosts`, which are not joined to each other."""
        roots = self._roots(hosts)
        self._pour(roots, [document for document in documents if self.root(document) not in roots])

    def _pour(self, hosts: list[str], guests: list[str]) -> list[str]:
        for guest in guests:
            hosts, guest = self._roots(hosts), self.root(guest)
            allowed = [host for host in hosts if host not in self._foes[guest]]
            if not allowed:
                hosts.append(guest)
            elif guest not in allowed:
                self._join(guest, self._most_alike(guest, allowed))
        return hosts

    def _roots(self, documents: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(map(self.root, documents)))

    def _join(self, a: str, b: str) -> None:
        gone, kept = sorted((self.root(a), self.root(b)), key=lambda root: len(self._members[root]))
        self._parents[gone] = kept
        self._members[kept] += self._members.pop(gone)
        for foe in self._foes.pop(gone):
            self._foes[foe].remove(gone)
            self._foes[foe].add(kept)
            self._foes[kept].add(foe)

    def _most_alike(self, root: str, candidates: list[str]) -> str:
        """The dendrogram cannot say which side of a forbidden merge a document is nearer to; its words can."""
        if len(candidates) == 1:
            return candidates[0]
        from scipy.sparse import csr_array

        from ..terms import unit_rows

        positions, vectors = self._vectors
        groups = [self._members[group][:_COMPARED_MEMBERS] for group in (root, *candidates)]
        owners = np.repeat(np.arange(len(groups)), list(map(len, groups)))
        cells = (owners, [positions[document] for group in groups for document in group])
        centres = unit_rows(csr_array((np.ones(len(owners)), cells), (len(groups), len(positions))) @ vectors)
        return candidates[int(centres[1:].multiply(centres[[0]]).sum(axis=1).argmax())]

    @cached_property
    def _vectors(self) -> "tuple[dict[str, int], csr_array]":
        from ...graph.text.tokens import tokenise
        from ..terms import count_terms, tf_idf

        observations = self._run.observations
        texts = (f"{o.title or ''} {o.snippet or ''} {o.text[:_COMPARED_CHARACTERS]}" for o in observations)
        terms = count_terms([tokenise(text).hashes for text in texts]).shared()
        return {o.id: position for position, o in enumerate(observations)}, tf_idf(terms.counts)
