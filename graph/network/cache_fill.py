"""Reads a whole network through Cypher, once, for the cache.

Each reply is a page of columns rather than a row per node, which the driver decodes far faster. Neighbours
are named by Neo4j's own node ids, which a relationship holds without a further read.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..server.database import Database, Row
from ..support.progress import Advance, task
from .cache import KINDS
from .cache_arrays import ArraysByName, joined, words_of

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


def fetch_columns(database: Database, concept_count: int) -> tuple[ArraysByName, ArraysByName]:
    """Those of the concepts and of the surface forms, for `arrays_of`."""
    form_count = database.read("MATCH (f:SurfaceForm) RETURN count(f) AS forms")[0]["forms"]
    with task("Filling the cache", concept_count + form_count) as advance, ThreadPoolExecutor(1) as pool:
        pending_forms = pool.submit(_fetch, database, _FORMS, "", _form_columns, advance)
        concepts = _fetch(database, _CONCEPTS, -(2**63), _concept_columns, advance)
        forms = pending_forms.result()
    return concepts, forms


def _fetch(
    database: Database, query: str, after: object, convert: Callable[[Row], ArraysByName], advance: Advance
) -> ArraysByName:
    pages: list[ArraysByName] = []
    while True:
        page = database.read(query, after=after, page=_PAGE)[0]
        pages.append(convert(page))
        advance(len(page["keys"]))
        if len(page["keys"]) < _PAGE:
            return joined(pages)
        after = page["keys"][-1]


def _flat(lists: list[list[Any]], dtype: type) -> NDArray[Any]:
    return np.fromiter(chain.from_iterable(lists), dtype)


def _targets(page: Row) -> ArraysByName:
    return {
        "target_counts": np.fromiter(map(len, page["targets"]), np.int32),
        "targets": _flat(page["targets"], np.uint32),
    }


def _concept_columns(page: Row) -> ArraysByName:
    titles = [title.encode() for title in page["titles"]]
    return _targets(page) | {
        "ids": np.array(page["keys"], np.int64),
        "nodes": np.array(page["nodes"], np.int64),
        "excluded": np.array(page["excluded"], bool),
        "kinds": np.array([KINDS.index(kind) if kind in KINDS else 0 for kind in page["kinds"]], np.uint8),
        "title_lengths": np.fromiter(map(len, titles), np.int32),
        "title_bytes": np.frombuffer(b"".join(titles), np.uint8),
    }


def _form_columns(page: Row) -> ArraysByName:
    return (
        _targets(page)
        | words_of(page["keys"])
        | {
            "keyphraseness": np.array(page["keyphraseness"], np.float32),
            "links": np.array(page["links"], np.int32),
            "commonness": _flat(page["commonness"], np.float32),
            "sense_links": _flat(page["sense_links"], np.int32),
        }
    )
