"""The local cache: one network, in memory-mapped arrays.

A concept's *row* is its place among the concepts in order of page id. The cache can be deleted at any time.
"""

from dataclasses import dataclass

import numpy as np

from ..errors import ConflictError
from ..support.arrays import Bools, Bytes, Floats, Hashes, Ints

KINDS = (None, "person", "organisation", "place")


@dataclass(frozen=True)
class Cache:
    """Each `*_offsets` array cuts the arrays after it into one run per concept, or per surface form."""

    ids: Ints
    excluded: Bools
    kinds: Bytes
    """Places in `KINDS`."""
    title_offsets: Ints
    title_bytes: Bytes
    inlink_offsets: Ints
    inlinks: Ints
    outlink_offsets: Ints
    outlinks: Ints
    phrase_keys: Hashes
    phrase_values: Ints
    keyphraseness: Floats
    form_links: Ints
    """How many links and titles have this text. Those not in `sense_links` lead to no concept that is recognised."""
    sense_offsets: Ints
    senses: Ints
    """Commonest first, and never an excluded concept."""
    commonness: Floats
    sense_links: Ints

    def __len__(self) -> int:
        return len(self.ids)

    def rows_of(self, ids: list[int]) -> Ints:
        wanted = np.array(ids, np.int64)
        rows = np.minimum(np.searchsorted(self.ids, wanted), len(self) - 1)
        if (self.ids[rows] != wanted).any():
            raise ConflictError("The network was changed by another client. Delete the home's `cache` folder.")
        return rows

    def titles(self, rows: Ints) -> list[str]:
        data = self.title_bytes.data
        starts, ends = self.title_offsets[rows].tolist(), self.title_offsets[rows + 1].tolist()
        return [str(data[start:end], "utf-8") for start, end in zip(starts, ends, strict=True)]

    def inlinks_of(self, row: int) -> Ints:
        """Ascending."""
        return self.inlinks[self.inlink_offsets[row] : self.inlink_offsets[row + 1]]

    def outlinks_of(self, row: int) -> Ints:
        return self.outlinks[self.outlink_offsets[row] : self.outlink_offsets[row + 1]]

    def inlink_counts(self, rows: Ints) -> Ints:
        return self.inlink_offsets[rows + 1] - self.inlink_offsets[rows]
