"""How much input is accepted."""

from collections.abc import Iterable
from itertools import islice
from typing import IO

from ...graph.errors import InputError, LimitError

MB = 1_000_000
MOST_FILE_BYTES = 100 * MB
"""Of one document's file, and of one line of a table."""
MOST_JSON_BYTES = 500 * MB
MOST_CHARACTERS = 10_000_000
MOST_TAGS = 1_000_000
MOST_OPEN_TAGS = 10_000
MOST_DOCUMENTS = 1_000_000
"""Held at once. A stream of many names may be longer."""
MOST_LAYERS = 5
FREE_EXPANSION = 250 * MB
MOST_EXPANSION = 200


class Budget:
    """The bytes that one input file may still unpack to, over all its layers."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._allowed = FREE_EXPANSION
        self._spent = 0

    def earn(self, packed_size: int) -> None:
        self._allowed += MOST_EXPANSION * packed_size

    def spend(self, size: int) -> None:
        self.foresee(size)
        self._spent += size

    def foresee(self, size: int) -> None:
        if self._spent + size > self._allowed:
            raise LimitError(
                f"{self._label} unpacks to more than its limit of {self._allowed // MB:,} MB. "
                "If you trust it, unpack it first."
            )


def read_whole(stream: IO[bytes], most: int = MOST_FILE_BYTES) -> bytes:
    # In pieces, since read(most) would reserve the whole limit for every small file.
    pieces: list[bytes] = []
    while piece := stream.read(MB):
        pieces.append(piece)
        if len(pieces) * MB > most:
            raise InputError(f"it is larger than the limit of {most // MB} MB")
    return b"".join(pieces)


def hold[Item](documents: Iterable[Item]) -> list[Item]:
    held = list(islice(documents, MOST_DOCUMENTS + 1))
    if len(held) > MOST_DOCUMENTS:
        raise LimitError(f"More than {MOST_DOCUMENTS:,} documents at once, which is the limit. Give fewer at a time.")
    return held
