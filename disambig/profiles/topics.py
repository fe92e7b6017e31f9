"""What an entity's documents are about, for a label that has no role to give, or too general a one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice

import numpy as np

from ...graph.support.arrays import Hashes, Ints
from ...graph.support.hashing import among
from ...graph.text.phrases import tokenise_phrases
from ..articles.context import Context, Item
from ..names.lexicon import is_given_name
from ..names.spelling import plain
from ..names.vocabulary import TITLES
from ..readers.fields import Evidence
from .vocabulary import fields_of_life, is_in, noun

_ONE_STORY = 1_200
"""A text of up to this many words is about one thing, so that all of it counts."""
_CLEAR = 1.45
_LEAST_SCORE = 2.5
_AGREEING = 0.6
_KEYWORDS = 20
_CLAUSE = re.compile(r"[a-z]+(?:s|ed) [A-Z]\w+|\w+ [a-z]+[^e\W]ed")
"""As "opens Paris" and "gown designed" are."""


def fields_in(items: Sequence[Item], context: Context, owners: Ints, are_bodies: Sequence[bool]) -> list[str | None]:
    """For each owner, the field of life that clearly most of its words point to. Those near the name count twice.

    An organisation or a place is named in stories of every sort, so most of its documents must agree.
    """
    names, (pointers, fields) = list(fields_of_life()), _pointers()
    near = np.flatnonzero(among(context.tokens.hashes, pointers) & ~context.in_name)
    cells = [np.unique(context.items[near] << 32 | np.searchsorted(pointers, context.tokens.hashes[near]))]
    for item, (pile, at) in enumerate(items):
        if len(words := pile.tokens[at].hashes) <= _ONE_STORY:
            cells.append(item << 32 | np.unique(np.searchsorted(pointers, words[among(words, pointers)])))
    found = np.concatenate(cells)
    of_items = np.zeros((len(items), len(names)), np.int16)
    np.add.at(of_items, (found >> 32, fields[found & 0xFFFFFFFF]), 1)
    found, uses = np.unique(owners[found >> 32] << 32 | found & 0xFFFFFFFF, return_counts=True)
    scores = np.zeros((owners.max() + 1, len(names)), np.float32)
    pointing, cells_hit = np.zeros_like(scores), (found >> 32, fields[found & 0xFFFFFFFF])
    np.add.at(scores, cells_hit, uses**0.7)
    np.add.at(pointing, cells_hit, 1)
    # One word, however often it is used, may have another sense.
    scores[pointing < 2] = 0
    second, best = np.sort(scores, axis=1)[:, -2:].T
    is_clear = (best >= _CLEAR * second) & (best >= np.maximum(np.sqrt(np.bincount(owners)), _LEAST_SCORE))
    agrees = of_items[np.arange(len(items)), scores.argmax(axis=1)[owners]] == of_items.max(axis=1)
    is_spread = np.bincount(owners, agrees) < _AGREEING * np.bincount(owners)
    is_clear &= ~(is_spread & np.append(are_bodies, False)[: len(is_clear)])
    return [names[field] if clear else None for field, clear in zip(scores.argmax(axis=1), is_clear, strict=True)]


def sure_topics(records: Sequence[Evidence], field: str | None, phrases: Sequence[tuple[str, int]]) -> Iterator[str]:
    """Best first. For records that is a keyword or a phrase, and then the venue.

    What only one of several documents says is mostly said in passing, and other people's names tell least.
    """
    keywords = _commonest([keyword for record in records for keyword in record.keywords])
    keywords = [keyword for keyword in keywords if "," not in keyword and not is_in("check_tags", keyword)]
    venues = _commonest([record.venue for record in records if record.venue])
    is_enough = len(records) == 1 or bool(venues)
    lasting = (phrase for phrase, count in phrases if count > 1 or is_enough or (not field and phrase.istitle()))
    if not venues:
        lasting = (phrase for phrase in lasting if not _CLAUSE.fullmatch(phrase))
    if field and not venues:
        # Beside a field, a lone word is more often the page's than the bearer's.
        lasting = (phrase for phrase in lasting if " " in phrase)
    subjects = chain(keywords, [field] if field and not venues else [], filter(_is_impersonal, lasting))
    yield from islice(subjects, 1)
    yield from venues[:1]
    yield from subjects


@cache
def _pointers() -> tuple[Hashes, Ints]:
    """Ascending, each with its field's number."""
    hashes, offsets = tokenise_phrases(list(fields_of_life().values()))
    order = np.argsort(hashes)
    return hashes[order], np.searchsorted(offsets, order, "right") - 1


def _is_impersonal(phrase: str) -> bool:
    first, *rest = map(plain, phrase.split())
    if rest and phrase.istitle() and noun(first) and is_given_name(rest[0]):
        return False
    return not ((phrase[0].isupper() or " " in phrase) and (len(first) == 1 or is_given_name(first) or first in TITLES))


def _commonest(values: list[str]) -> list[str]:
    counts = Counter(values)
    return sorted(counts, key=lambda value: (-counts[value], -len(value), value))[:_KEYWORDS]
