"""Works the cache's arrays out of a network's columns, whether Neo4j or the loader's tables gave them.

| Of | Columns |
|---|---|
| Concepts, by page id | ids, nodes, excluded, kinds, title_lengths, title_bytes, target_counts, targets |
| Surface forms, by text | words, word_counts, keyphraseness, links, target_counts, targets, commonness, sense_links |

`nodes` gives each concept a number, by which `targets` name it.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..support.arrays import Ints, offsets_of
from ..support.compiled import kernel
from ..text.phrases import PhraseTable, tokenise_phrases

ArraysByName = dict[str, NDArray[Any]]


def arrays_of(concepts: ArraysByName, forms: ArraysByName) -> Iterator[tuple[str, NDArray[Any]]]:
    """Every array of `Cache`, by name. It empties the larger columns as it goes."""
    row_of_node = np.full(concepts["nodes"].max(initial=0) + 2, -1, np.int32)
    row_of_node[concepts["nodes"]] = np.arange(len(concepts["nodes"]))
    yield "ids", concepts["ids"]
    yield "excluded", concepts["excluded"]
    yield "kinds", concepts["kinds"]
    yield "title_offsets", offsets_of(concepts["title_lengths"])
    yield "title_bytes", concepts["title_bytes"]
    yield from _link_arrays(concepts, row_of_node)
    yield from _form_arrays(forms, row_of_node, concepts["excluded"])


def words_of(forms: Sequence[str]) -> ArraysByName:
    words, offsets = tokenise_phrases(forms)
    return {"words": words, "word_counts": np.diff(offsets).astype(np.int32)}


def joined(parts: list[ArraysByName]) -> ArraysByName:
    return {name: np.concatenate([part.pop(name) for part in parts]) for name in list(parts[0])}


def _link_arrays(concepts: ArraysByName, row_of_node: Ints) -> Iterator[tuple[str, NDArray[Any]]]:
    offsets, targets = _as_rows(offsets_of(concepts["target_counts"]), concepts.pop("targets"), row_of_node)
    incoming = _reversed(offsets, targets)
    del offsets, targets
    yield from zip(("inlink_offsets", "inlinks"), incoming, strict=True)
    # Turning the links twice sorts them, whatever order they came in.
    yield from zip(("outlink_offsets", "outlinks"), _reversed(*incoming), strict=True)


def _form_arrays(forms: ArraysByName, row_of_node: Ints, excluded: NDArray[Any]) -> Iterator[tuple[str, NDArray[Any]]]:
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
