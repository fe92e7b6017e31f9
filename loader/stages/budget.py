"""How the memory that a load may use is shared out. Stages run one after another."""

from dataclasses import dataclass

from ...graph.errors import LimitError
from ...graph.support.threads import thread_count

MIN_MEMORY = 1 << 30

# The interpreter with its libraries and compiled code.
_RESERVED = 350 << 20
_PER_WORKER = 100 << 20
# A worker's peak, in pieces: their XML, text, prose, tokens and matches.
_PIECES_PER_WORKER = 32
_LARGEST_PIECE = 8 << 20


@dataclass(frozen=True)
class MemoryPlan:
    workers: int
    piece_bytes: int
    table_bytes: int
    """For DuckDB, and later for the phrase table."""

    @classmethod
    def of(cls, memory: int, workers: int | None) -> MemoryPlan:
        if memory < MIN_MEMORY:
            raise LimitError(f"Loading needs at least {MIN_MEMORY >> 30} GB of memory.")
        free = memory - _RESERVED
        workers = max(1, min(workers or thread_count(), free // _PER_WORKER))
        piece_bytes = min(free // (2 * workers * _PIECES_PER_WORKER), _LARGEST_PIECE)
        return cls(workers, piece_bytes, free * 6 // 10)
