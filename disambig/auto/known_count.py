"""Splits a pile into a known number of entities."""


from ...graph.arrays import Floats, Ints
from ..linkage import cut


def split_into(k: int, chances: Floats, merges: Floats) -> Ints:
    return cut(merges, len(chances), k=k)
