"""Builds a labelled set from unlabelled documents, by giving several unambiguous names one pseudo-name."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...graph.errors import InputError
from ...graph.text.folding import fold
from ...graph.text.tokens import CAPITALISED, Tokens, tokenise
from ..document import Document
from ..names.finding import BearerFinder
from ..names.parsing import name_words
from .corpora import LabelledName


class _Hidden(NamedTuple):
    entity: str
    finder: BearerFinder
    last_word: int


class _Mention(NamedTuple):
    first: int
    end: int
    entity: str
    full: bool


def conflate(
    documents: Iterable[Document],
    names: Sequence[str],
    *,
    pseudo_name: str | None = None,
    window: int | None = None,
    balance: bool = False,
    seed: int = 0,
) -> LabelledName:
    """Hides `names` behind one pseudo-name. The name that stood there is the gold label.

    A name may list its other spellings: "European Union|EU". A context is a whole document, or `window`
    words on each side of a mention. Contexts that repeat another, or name two of the entities, are dropped.
    With `balance`, every entity keeps as many contexts as the rarest has.
    """
    spellings = _spellings(names)
    if window is not None and window < 1:
        raise InputError(f"The window must be at least 1 word, not {window}.")
    if pseudo_name is None:
        pseudo_name = "_".join(name_words(entity)[-1].capitalize() for entity in spellings)
    if not name_words(pseudo_name):
        raise InputError(f"The pseudo-name {pseudo_name!r} has no letters.")
    finders = [
        _Hidden(entity, BearerFinder(spelling), tokenise(" ".join(name_words(spelling))).hashes[-1])
        for entity, all_ in spellings.items()
        for spelling in all_
    ]
    contexts: dict[str, tuple[str, str]] = {}
    for document in documents:
        for text, entity in _contexts(document.content, finders, pseudo_name, window):
            contexts.setdefault(fold(text), (text, entity))
    texts = {entity: [text for text, owner in contexts.values() if owner == entity] for entity in spellings}
    if absent := [entity for entity, found in texts.items() if not found]:
        advice = " Try --window 25." if window is None else ""
        raise InputError(f"No text names {absent[0]!r} without also naming one of the others.{advice}")
    generator = random.Random(seed)
    fewest = min(map(len, texts.values()))
    rows = [
        (text, entity)
        for entity, found in texts.items()
        for text in generator.sample(found, fewest if balance else len(found))
    ]
    generator.shuffle(rows)
    return LabelledName(
        pseudo_name,
        [Document(str(number), text, pseudo_name) for number, (text, _) in enumerate(rows, 1)],
        {str(number): frozenset([entity]) for number, (_, entity) in enumerate(rows, 1)},
    )


def _spellings(names: Sequence[str]) -> dict[str, list[str]]:
    lists = [[spelling.strip() for spelling in name.split("|")] for name in names]
    folded = [" ".join(name_words(spelling)) for spellings in lists for spelling in spellings]
    if len(lists) < 2 or not all(folded) or len(set(folded)) < len(folded):
        raise InputError('Give two or more different names, as in --name "Bill Clinton" --name "Tony Blair".')
    return {spellings[0]: spellings for spellings in lists}


def _contexts(text: str, finders: Sequence[_Hidden], pseudo_name: str, window: int | None) -> Iterator[tuple[str, str]]:
    tokens = tokenise(text)
    mentions = _mentions(text, tokens, finders)
    reach = len(tokens.hashes) if window is None else window
    low = high = done = 0
    for centre in mentions:
        if not centre.full or centre.first < done:
            continue
        first, done = max(centre.first - reach, done), min(centre.end + reach, len(tokens.hashes))
        while mentions[low].end <= first:
            low += 1
        while high < len(mentions) and mentions[high].first < done:
            high += 1
        inside = mentions[low:high]
        done = max(done, inside[-1].end)
        if all(mention.entity == centre.entity for mention in inside):
            pieces, place = [], int(tokens.starts[first]) if first else 0
            for mention in inside:
                pieces += [text[place : tokens.starts[mention.first]], pseudo_name]
                place = int(tokens.ends[mention.end - 1])
            end = tokens.ends[done - 1] if done < len(tokens.hashes) else len(text)
            yield "".join([*pieces, text[place:end]]).strip(), centre.entity


def _mentions(text: str, tokens: Tokens, finders: Sequence[_Hidden]) -> list[_Mention]:
    """In order, without overlaps."""
    found = [
        _Mention(int(first), int(end), entity, bool(full))
        for entity, finder, _ in finders
        for first, end, full in zip(*finder.whole(text, tokens).mentions, strict=True)
    ]
    # Even as part of somebody else's name, the last word would give the answer away.
    for entity, _, last_word in finders:
        places = np.flatnonzero((tokens.hashes == last_word) & (tokens.flags & CAPITALISED > 0))
        found += [_Mention(at, at + 1, entity, False) for at in places.tolist()]
    # A surname that two of the entities share belongs to the one that the document names in full.
    named = {mention.entity for mention in found if mention.full}
    mentions: list[_Mention] = []
    for mention in sorted(found, key=lambda one: (one.first, -one.end, not one.full, one.entity not in named)):
        if not mentions or mention.first >= mentions[-1].end:
            mentions.append(mention)
    return mentions
