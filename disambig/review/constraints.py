"""Groups ties as far as the user's corrections allow."""

from collections.abc import Callable, Iterable, Sequence

from .rules import Rule

Choice = Callable[[list[str], list[list[str]]], int]
"""Which of some groups a group is most like."""


class Groups:
    """Disjoint sets of ties' keys, some of which must stay apart. Each is known by one member, its root."""

    def __init__(self, keys: Iterable[str], rules: Sequence[Rule], most_alike: Choice = lambda *_: 0) -> None:
        """Obeys the latest rule first. One that would undo a later one is passed over whole."""
        self._most_alike = most_alike
        self._parents = {key: key for key in keys}
        self.members = {key: [key] for key in self._parents}
        self.foes: dict[str, set[str]] = {key: set() for key in self._parents}
        for rule in reversed(rules):
            roots = self.roots(filter(self._parents.__contains__, rule.keys))
            if not rule.together:
                if rule.keys[0] in self._parents:
                    self.keep_apart(roots[0], roots[1:])
            elif all(self.foes[root].isdisjoint(roots) for root in roots if self.foes[root]):
                for root in roots[1:]:
                    self.join(roots[0], root)

    def root(self, key: str) -> str:
        while (parent := self._parents[key]) != key:
            self._parents[key] = key = self._parents[parent]
        return key

    def roots(self, keys: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(map(self.root, keys)))

    def are_apart(self, a: str, b: str) -> bool:
        return self.root(b) in self.foes[self.root(a)]

    def keep_apart(self, key: str, others: Iterable[str]) -> None:
        root = self.root(key)
        for other in set(self.roots(others)) - {root}:
            self.foes[root].add(other)
            self.foes[other].add(root)

    def join(self, a: str, b: str) -> None:
        gone, kept = sorted((self.root(a), self.root(b)), key=lambda root: len(self.members[root]))
        self._parents[gone] = kept
        self.members[kept] += self.members.pop(gone)
        for foe in self.foes.pop(gone):
            self.foes[foe].remove(gone)
            self.foes[foe].add(kept)
            self.foes[kept].add(foe)

    def follow(self, leaves: Sequence[str], merges: Sequence[Sequence[float]]) -> None:
        """Replays some first rows of a dendrogram, over those of its leaves that are here."""
        nodes = [[leaf] if leaf in self._parents else [] for leaf in leaves]
        for left, right, _ in merges:
            nodes.append(self._pour(nodes[int(left)], nodes[int(right)]))

    def gather(self, keys: Iterable[str]) -> None:
        """Joins their groups into as few as it can, the least bound first."""
        self._pour([], sorted(self.roots(keys), key=lambda root: len(self.foes[root])))

    def attach(self, keys: Sequence[str], hosts: Sequence[str]) -> None:
        """Puts each with the most alike of `hosts`, which are not joined to each other."""
        roots = self.roots(hosts)
        self._pour(roots, [key for key in keys if self.root(key) not in roots])

    def _pour(self, hosts: list[str], guests: list[str]) -> list[str]:
        for guest in guests:
            hosts, guest = self.roots(hosts), self.root(guest)
            allowed = [host for host in hosts if host not in self.foes[guest]]
            if not allowed:
                hosts.append(guest)
            elif guest not in allowed:
                candidates = [self.members[host] for host in allowed]
                self.join(guest, allowed[self._most_alike(self.members[guest], candidates) if allowed[1:] else 0])
        return hosts
