"""Files that were sent and not named by a path."""

import io
from collections.abc import Iterable, Iterator
from functools import partial

from ..ids import distinct_names
from ..limits import Budget
from .kinds import is_clutter
from .unpacking import File, natural_order


def uploaded_files(uploads: Iterable[tuple[str, bytes]]) -> Iterator[File]:
    """In the order and with the ids that the command line gives them. A name with a folder came with that folder."""
    sent = [(name.replace("\\", "/").strip("/") or "upload", data) for name, data in uploads]
    tops = {top: at for at, top in enumerate(dict.fromkeys(name.partition("/")[0] for name, _ in sent))}
    sent.sort(key=lambda upload: (tops[upload[0].partition("/")[0]], natural_order(upload[0])))
    for name, (_, data) in zip(distinct_names(name for name, _ in sent), sent, strict=True):
        inside = name.partition("/")[2]
        if not is_clutter(inside):
            yield uploaded_file(inside if inside and len(tops) == 1 else name, data, not inside, len(sent) == 1)


def uploaded_file(id: str, data: bytes, named: bool = True, alone: bool = True) -> File:
    # All of it is held in memory, so its size earns it no more room.
    return File(id, partial(io.BytesIO, data), Budget(id), named=named, alone=named and alone)
