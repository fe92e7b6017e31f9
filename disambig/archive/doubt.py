"""A cheap look at whether the documents that share a full name could be about several people."""

from ...graph.support.arrays import Ints
from ..pile import Pile


def is_in_doubt(pile: Pile, items: Ints) -> bool:
    return True
