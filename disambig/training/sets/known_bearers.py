"""Piles of sentences whose bearers have articles, from articles that a network has been made to forget."""

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....graph.network.cache import KINDS
from ...document import Document
from ...evaluation.corpora import LabelledName
from ..held_out import HeldOut, LinkedName, cases_of
from .inventing import PLACEHOLDER
from .wiki import SENTENCE_END

_PILES, _BEARERS, _ABSENT_BEARERS = 150, (1, 2, 2, 3, 3, 4), 2


class KnownPile(NamedTuple):
    """A document's entity is the row of its article."""

    labelled: LabelledName
    aliases: list[str]
    """The names under which the wiki knows its bearers."""


def known_piles(held: HeldOut, *, for_fitting: bool) -> dict[str, list[KnownPile]]:
    """*Names* are link texts with several targets. *People* are a few under one placeholder, beside two absent ones."""
    cases, rng = cases_of(held, for_fitting=for_fitting), random.Random(0)
    senses: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for case, title in zip(cases, held.cache.titles(np.array([case.row for case in cases])), strict=True):
        if case.is_ambiguous and (held.has_text[case.row] or "(" in title):
            senses[case.name] += [(text, case.row) for text in _sentences(case, 5)]
    names = [name for name, rows in senses.items() if len(rows) > 3 and len({row for _, row in rows}) > 1]
    people = [
        case
        for case in cases
        if KINDS[held.cache.kinds[case.row]] == "person" and " " in case.name and len(_sentences(case, 2)) > 1
    ]
    sizes = (rng.choice(_BEARERS) + _ABSENT_BEARERS for _ in range(_PILES))
    drawn = (rng.sample(people, size) for size in sizes if size <= len(people))
    return {
        "names": [KnownPile(_labelled(name, senses[name]), []) for name in rng.sample(names, min(_PILES, len(names)))],
        "people": [KnownPile(_conflated(some[_ABSENT_BEARERS:]), [one.name for one in some]) for some in drawn],
    }


def _sentences(case: LinkedName, most: int) -> list[str]:
    """One from each paragraph."""
    paragraphs = map(SENTENCE_END.split, case.paragraphs)
    fitting = ([one for one in sentences if case.name in one and 40 < len(one) < 300] for sentences in paragraphs)
    return [found[0] for found in fitting if found][:most]


def _conflated(people: Sequence[LinkedName]) -> LabelledName:
    rows = [
        (text.replace(one.name, PLACEHOLDER).replace(one.name.split()[-1], PLACEHOLDER.split()[-1]), one.row)
        for one in people
        for text in _sentences(one, 4)
    ]
    return _labelled(PLACEHOLDER, rows)


def _labelled(name: str, rows: Sequence[tuple[str, int]]) -> LabelledName:
    documents = [Document(str(at), text) for at, (text, _) in enumerate(rows)]
    return LabelledName(name, documents, {str(at): frozenset([str(row)]) for at, (_, row) in enumerate(rows)})
