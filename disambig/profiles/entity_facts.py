"""The facts of an entity's documents, taken together."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..pile import Pile
from .facts import KINDS, Fact, passage, pile_facts

_FACTS_OF_A_KIND = 4
_DOCUMENTS_OF_A_FACT = 20

Stated = list[tuple[Fact, list[int]]]
"""Facts by kind, the most often stated first, each with its documents' positions. The first has that wording."""


def stated_facts(pile: Pile, positions: Iterable[int]) -> Stated:
    facts = pile_facts(pile)
    groups: dict[tuple[str, str], list[tuple[Fact, int]]] = {}
    for position in sorted(positions, key=lambda at: pile.documents[at].id):
        for fact in facts[position]:
            groups.setdefault((fact.kind, fact.key), []).append((fact, position))
    stated = []
    for group in groups.values():
        uses = Counter(fact.value.lower() for fact, _ in group)
        group.sort(key=lambda item: (-_merit(item[0], uses[item[0].value.lower()]), item[0].value.isupper()))
        stated.append((group[0][0], [position for _, position in group]))
    return sorted(stated, key=lambda item: (KINDS.index(item[0].kind), -len(item[1]), -len(item[0].value)))


def fact_rows(pile: Pile, stated: Stated) -> list[dict[str, Any]]:
    """As a profile holds them."""
    shown: Counter[str] = Counter()
    rows = []
    for fact, positions in stated:
        shown[fact.kind] += 1
        if shown[fact.kind] <= _FACTS_OF_A_KIND:
            documents = [pile.documents[position].id for position in positions[:_DOCUMENTS_OF_A_FACT]]
            source = {"passage": passage(pile.texts[positions[0]], fact), "document": documents[0]}
            rows.append(
                {"kind": fact.kind, "value": fact.value, **source, "documents": documents, "count": len(positions)}
            )
    return rows


def _merit(fact: Fact, uses: int) -> float:
    """A fuller wording wins unless it is much rarer. An adjective must be repeated: "young actor" seldom is."""
    size = min(fact.value.count(" ") + 1, 3)
    is_passing = fact.kind == "occupation" and uses == 1 and fact.value.lower().endswith(fact.key)
    return 1 / size if is_passing else uses * size * size**0.5
