"""A wiki's own links as labelled examples, and the network as it would be without the articles that they are in."""

import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...graph.network.articles import ArticleText
from ...graph.network.cache import Cache
from ...graph.network.network import Network
from ...graph.support.arrays import Bools, Ints, offsets_of
from ...graph.text.folding import fold
from ..concepts.senses import forms_of

MISSING = -1

_MOST_DOCUMENTS = 10
_SHORTEST_PARAGRAPH = 120


class HeldOut(NamedTuple):
    articles: list[ArticleText]
    rows: dict[str, int]
    """The concept that each of their links' targets leads to, or `MISSING`."""
    cache: Cache
    """Without their links, each of which would point straight at its answer."""
    has_text: Bools
    """For each concept, whether its page links to anything."""


class LinkedName(NamedTuple):
    name: str
    row: int
    """Of the right article."""
    paragraphs: list[str]
    is_ambiguous: bool
    """Whether two titles or more are this name, with or without brackets."""


def hold_out(network: Network, articles: Iterable[ArticleText], one_in: int = 4) -> HeldOut:
    held = [article for article in articles if is_held_out(article.id, one_in)]
    cache = network.cache
    anchors = [(p.text[link.start : link.end], link.target) for a in held for p in a.paragraphs for link in p.links]
    rows = rows_by_title(network, {target for _, target in anchors})
    targets = np.array([rows[target] for _, target in anchors], np.int64)
    sources = np.array([is_held_out(page, one_in) for page in cache.ids.tolist()], bool)
    uncounted = without_anchors(cache, forms_of(cache, [text for text, _ in anchors]), targets)
    return HeldOut(held, rows, without_links_from(uncounted, sources), np.diff(cache.outlink_offsets) > 0)


def cases_of(held: HeldOut, *, for_fitting: bool) -> list[LinkedName]:
    """Links whose text is their target's title without its brackets. Half of the names are kept for measuring."""
    bearers = Counter(title.partition(" (")[0] for title in held.cache.titles(np.arange(len(held.cache))))
    found: dict[tuple[str, int], dict[int, str]] = {}
    for article in held.articles:
        for text, links in (one for one in article.paragraphs if len(one.text) > _SHORTEST_PARAGRAPH):
            for start, end, target in links:
                name, row = text[start:end], held.rows[target]
                if name[0].isupper() and target.partition(" (")[0] == name and row != MISSING:
                    found.setdefault((name, row), {}).setdefault(article.id, text)
    return [
        LinkedName(name, row, list(texts.values())[:_MOST_DOCUMENTS], bearers[name] > 1)
        for (name, row), texts in found.items()
        if (zlib.crc32(fold(name).encode()) % 2 == 0) == for_fitting and not held.cache.excluded[row]
    ]


def is_held_out(page: int, one_in: int) -> bool:
    return zlib.crc32(str(page).encode()) % one_in == 0


def rows_by_title(network: Network, titles: Iterable[str]) -> dict[str, int]:
    """Through redirects."""
    cache = network.cache
    known = {title: row for row, title in enumerate(cache.titles(np.arange(len(cache))))}
    rows = {title: known.get(title, MISSING) for title in sorted(titles)}
    others = [title for title, row in rows.items() if row == MISSING]
    for title, concept in zip(others, network.find(others), strict=True):
        rows[title] = known[concept.title] if concept else MISSING
    return rows


def without_links_from(cache: Cache, sources: Bools) -> Cache:
    outgoing, incoming = np.diff(cache.outlink_offsets), ~sources[cache.inlinks]
    return replace(
        cache,
        outlinks=cache.outlinks[np.repeat(~sources, outgoing)],
        outlink_offsets=offsets_of(outgoing * ~sources),
        inlinks=cache.inlinks[incoming],
        inlink_offsets=offsets_of(incoming.astype(np.int64))[cache.inlink_offsets],
    )


def without_anchors(cache: Cache, forms: Ints, targets: Ints) -> Cache:
    """Takes one link off the counts for each form and target. A form that is `MISSING` is passed over."""
    forms, targets = forms[forms != MISSING], targets[forms != MISSING]
    keys = _sense_forms(cache) << 32 | cache.senses
    taken = np.sort(forms << 32 | targets)
    sense_links = cache.sense_links - (np.searchsorted(taken, keys, "right") - np.searchsorted(taken, keys))
    form_links = cache.form_links - np.bincount(forms, minlength=len(cache.form_links))
    return _with_counts(cache, np.maximum(sense_links, 0), form_links)


def without_articles(cache: Cache, rows: Ints) -> Cache:
    """No form means these, and their links are not counted."""
    kept = cache.sense_links * ~np.isin(cache.senses, rows)
    lost = np.bincount(_sense_forms(cache), cache.sense_links - kept, len(cache.form_links)).astype(np.int64)
    return _with_counts(cache, kept, cache.form_links - lost)


def _sense_forms(cache: Cache) -> Ints:
    return np.repeat(np.arange(len(cache.form_links)), np.diff(cache.sense_offsets))


def _with_counts(cache: Cache, sense_links: Ints, form_links: Ints) -> Cache:
    forms, count = _sense_forms(cache), len(form_links)
    order = np.lexsort((-sense_links, forms))
    order = order[sense_links[order] > 0]
    form_links = np.maximum(form_links, np.bincount(forms, sense_links, count).astype(np.int64))
    return replace(
        cache,
        sense_offsets=offsets_of(np.bincount(forms[order], minlength=count)),
        senses=cache.senses[order],
        sense_links=sense_links[order],
        commonness=(sense_links[order] / form_links[forms[order]]).astype(np.float32),
        form_links=form_links,
        keyphraseness=cache.keyphraseness * (form_links > 0),
    )
