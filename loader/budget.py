"""How the memory that a load may use is shared out. Stages run one after another."""

from dataclasses import dataclass

import psutil

from ..graph.errors import LimitError

MIN_MEMORY = 512 << 20

# The interpreter with its libraries and compiled code.
_RESERVED = 300 << 20
_PER_WORKER = 100 << 20
# A worker's peak, in pieces: their XML, text, prose, tokens and matches.
_PIECES_PER_WORKER = 32
_LARGEST_PIECE = 8 << 20


@dataclass(frozen=True)
class Budget:
    workers: int
    piece_bytes: int
    table_bytes: int
    """For DuckDB, and later for the phrase table."""

    @classmethod
    def of(cls, memory: int, workers: int | None) -> "Budget":
        if memory < MIN_MEMORY:
            raise LimitError(f"Loading needs at least {MIN_MEMORY >> 20} MB of memory.")
        free = memory - _RESERVED
        workers = max(1, min(workers or psutil.cpu_count() or 1, free // _PER_WORKER))
        piece_bytes = min(free // (2 * workers * _PIECES_PER_WORKER), _LARGEST_PIECE)
        return cls(workers, piece_bytes, free * 6 // 10)
