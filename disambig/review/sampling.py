"""A part of a large run that is enough to judge a few of its documents by."""

import heapq
import zlib
from collections.abc import Iterable
from dataclasses import replace

from ...graph.network.network import Network
from ...graph.runs.model import Run
from ..pile import Pile
from ..results.building import pile_of

MOST_OTHERS = 1_000


def sample_pile(run: Run, documents: Iterable[str], network: Network | None) -> Pile:
    """These documents and up to `MOST_OTHERS` more, which do not depend on the run's order."""
    wanted = set(documents)
    others = (observation.id for observation in run.observations if observation.id not in wanted)
    wanted.update(heapq.nsmallest(MOST_OTHERS, others, key=lambda other: zlib.crc32(other.encode())))
    return pile_of(replace(run, observations=[o for o in run.observations if o.id in wanted]), network)
