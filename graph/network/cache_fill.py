"""Reads a whole network through Cypher, once, for the cache.

Each reply is a page of columns rather than a row per node, which the driver decodes far faster. Neighbours
are named by Neo4j's own node ids, which a relationship holds without a further read.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..server.database import Database, Row
from ..support.arrays import Ints, offsets_of
from ..support.compiled import kernel
from ..support.progress import Advance, task
from ..text.phrases import PhraseTable, tokenise_phrases
from .cache import KINDS
from .info import NetworkInfo

Columns = dict[str, NDArray[Any]]
_PAGE = 25_000

_CONCEPTS = """
MATCH (c:Concept) WHERE c.id > $after AND c:Namesakes
WITH c ORDER BY c.id LIMIT $page
WITH c, [(c)-[:LINKS_TO]->(target) | id(target)] AS targets
RETURN collect(c.id) AS keys, collect(id(c)) AS nodes, collect(c.title) AS titles,
       collect(c.excluded IS NOT NULL) AS excluded, collect(coalesce(c.kind, '')) AS kinds,
       collect(targets) AS targets"""

_FORMS = """
MATCH (f:SurfaceForm) WHERE f.text > $after AND f:Namesakes
WITH f ORDER BY f.text LIMIT $page
WITH f, [(f)-[means:MEANS]->() | means] AS meanings
RETURN collect(f.text) AS keys, collect(coalesce(f.keyphraseness, 0.0)) AS keyphraseness,
       collect([means IN meanings | id(endNode(means))]) AS targets,
       collect([means IN meanings | coalesce(means.commonness, 0.0)]) AS commonness,
       collect([means IN meanings | coalesce(means.count, 0)]) AS sense_links,
       collect(coalesce(f.links, reduce(sum = 0, means IN meanings | sum + coalesce(means.count, 0)))) AS links"""


def fetch_arrays(database: Database, info: NetworkInfo) -> Iterator[tuple[str, NDArray[Any]]]:
    """Every array of `Cache`, by name."""
    form_count = database.read("MATCH (f:SurfaceForm) RETURN count(f) AS forms")[0]["forms"]
    with task("Filling the cache", info.concepts + form_count) as advance, ThreadPoolExecutor(1) as pool:
        pending_forms = pool.submit(_fetch, database, _FORMS, "", _form_columns, advance)
        concepts = _fetch(database, _CONCEPTS, -(2**63), _concept_columns, advance)
        forms = pending_forms.result()
    row_of_node = np.full(concepts["nodes"].max(initial=0) + 2, -1, np.int32)
    row_of_node[concepts["nodes"]] = np.arange(len(concepts["nodes"]))
    yield "ids", concepts["ids"]
    yield "excluded", concepts["excluded"]
    yield "kinds", concepts["kinds"]
    yield "title_offsets", offsets_of(concepts["title_lengths"])
    yield "title_bytes", concepts["title_bytes"]
    yield from _link_arrays(concepts, row_of_node)
    yield from _form_arrays(forms, row_of_node, concepts["excluded"])


def _fetch(
    database: Database, query: str, after: object, convert: Callable[[Row], Columns], advance: Advance
) -> Columns:
    pages: list[Columns] = []
    while True:
        page = database.read(query, after=after, page=_PAGE)[0]
        pages.append(convert(page))
        advance(len(page["keys"]))
        if len(page["keys"]) < _PAGE:
            return {name: np.concatenate([columns.pop(name) for columns in pages]) for name in list(pages[0])}
        after = page["keys"][-1]


def _flat(lists: list[list[Any]], dtype: type) -> NDArray[Any]:
    return np.fromiter(chain.from_iterable(lists), dtype)


def _targets(page: Row) -> Columns:
    return {
        "target_counts": np.fromiter(map(len, page["targets"]), np.int32),
        "targets": _flat(page["targets"], np.uint32),
    }


def _concept_columns(page: Row) -> Columns:
    titles = [title.encode() for title in page["titles"]]
    return _targets(page) | {
        "ids": np.array(page["keys"], np.int64),
        "nodes": np.array(page["nodes"], np.int64),
        "excluded": np.array(page["excluded"], bool),
        "kinds": np.array([KINDS.index(kind) if kind in KINDS else 0 for kind in page["kinds"]], np.uint8),
        "title_lengths": np.fromiter(map(len, titles), np.int32),
        "title_bytes": np.frombuffer(b"".join(titles), np.uint8),
    }


def _form_columns(page: Row) -> Columns:
    words, offsets = tokenise_phrases(page["keys"])
    return _targets(page) | {
        "words": words,
        "word_counts": np.diff(offsets).astype(np.int32),
        "keyphraseness": np.array(page["keyphraseness"], np.float32),
        "links": np.array(page["links"], np.int32),
        "commonness": _flat(page["commonness"], np.float32),
        "sense_links": _flat(page["sense_links"], np.int32),
    }


def _link_arrays(concepts: Columns, row_of_node: Ints) -> Iterator[tuple[str, NDArray[Any]]]:
    offsets, targets = _as_rows(offsets_of(concepts["target_counts"]), concepts.pop("targets"), row_of_node)
    yield "outlink_offsets", offsets
    yield "outlinks", targets
    yield from zip(("inlink_offsets", "inlinks"), _reversed(offsets, targets), strict=True)


def _form_arrays(forms: Columns, row_of_node: Ints, excluded: NDArray[Any]) -> Iterator[tuple[str, NDArray[Any]]]:
    table = PhraseTable.empty(len(forms["words"]))
    table.add_tokenised(forms.pop("words"), offsets_of(forms["word_counts"]), 0)
    yield "phrase_keys", table.keys
    yield "phrase_values", table.values
    yield "keyphraseness", forms["keyphraseness"]
    yield "form_links", forms["links"]
    count = len(forms["keyphraseness"])
    owners = np.repeat(np.arange(count, dtype=np.int32), forms["target_counts"])
    senses = row_of_node.take(forms["targets"], mode="clip")
    order = np.lexsort((senses, -forms["commonness"], owners))
    order = order[((senses >= 0) & ~excluded[senses])[order]]
    yield "sense_offsets", offsets_of(np.bincount(owners[order], minlength=count))
    yield "senses", senses[order]
    yield "commonness", forms["commonness"][order]
    yield "sense_links", forms["sense_links"][order]


@kernel
def _as_rows(offsets: Ints, nodes: Ints, row_of_node: Ints) -> tuple[Ints, Ints]:
    """Leaves out the links that users drew to nodes of their own."""
    rows = np.empty(len(nodes), np.int32)
    kept_offsets = np.zeros(len(offsets), np.int64)
    kept = 0
    for source in range(len(offsets) - 1):
        for link in range(offsets[source], offsets[source + 1]):
            rows[kept] = row_of_node[min(int(nodes[link]), len(row_of_node) - 1)]
            kept += rows[kept] >= 0
        kept_offsets[source + 1] = kept
    return kept_offsets, rows[:kept]


@kernel
def _reversed(offsets: Ints, targets: Ints) -> tuple[Ints, Ints]:
    ends = np.zeros(len(offsets) + 1, np.int64)
    for target in targets:
        ends[target + 2] += 1
    for row in range(2, len(ends)):
        ends[row] += ends[row - 1]
    sources = np.empty(len(targets), np.int32)
    for source in range(len(offsets) - 1):
        for link in range(offsets[source], offsets[source + 1]):
            sources[ends[targets[link] + 1]] = source
            ends[targets[link] + 1] += 1
    return ends[:-1], sources
