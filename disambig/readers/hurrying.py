"""Shares a folder's pages, PDFs and mail between processes, once reading them has proved slow."""

import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import batched, chain, groupby, islice
from logging.handlers import BufferingHandler

from ...graph.support.processes import mapped
from ...graph.support.progress import log
from ...graph.support.threads import thread_count
from ..document import Document
from .files.kinds import is_asset, is_one_document
from .files.unpacking import File
from .formats import FileReader
from .ids import Sourced
from .tables.columns import Columns

_SECONDS_ALONE, _SECONDS_A_BATCH = 0.4, 0.1
_FEWEST_BATCHES = 8
"""Starting the processes costs as much as half of so many."""


@dataclass
class _Harvest:
    documents: list[Sourced]
    assets: list[str] = field(default_factory=list)
    messages: list[tuple[int, str]] = field(default_factory=list)


def read_files(files: Iterator[File], reader: FileReader) -> Iterator[Sourced]:
    """The same documents and messages as from one file after the other."""
    started = time.process_time()
    for count, file in enumerate(files, 1):
        yield from reader.read(file)
        if (spent := time.process_time() - started) > _SECONDS_ALONE:
            yield from _the_rest(files, reader, int(count * _SECONDS_A_BATCH / spent) + 1)


def _the_rest(files: Iterator[File], reader: FileReader, batch_size: int) -> Iterator[Sourced]:
    """Tables and archives stay here, since they may be too large to hold."""
    for is_small, stretch in groupby(files, lambda file: is_one_document(file.ending) or is_asset(file.ending)):
        batches = map(list, batched(stretch, batch_size, strict=False))
        first = list(islice(batches, _FEWEST_BATCHES))
        if is_small and len(first) == _FEWEST_BATCHES and _has_cores_to_spare():
            for harvest in mapped(_Reading(reader.columns), chain(first, batches), failure=_fatal):
                reader.assets += harvest.assets
                for level, message in harvest.messages:
                    log.log(level, "%s", message)
                yield from harvest.documents
        else:
            yield from chain.from_iterable(map(reader.read, chain.from_iterable(chain(first, batches))))


def _has_cores_to_spare() -> bool:
    """A worker of the caller's own `multiprocessing.Pool` may have no children."""
    from multiprocessing import current_process

    return thread_count() > 1 and not current_process().daemon


@dataclass(frozen=True)
class _Reading:
    columns: Columns

    def __call__(self, files: list[File]) -> list[_Harvest]:
        reader, heard = FileReader(self.columns), BufferingHandler(1 << 30)
        log.handlers, log.propagate = [heard], False
        log.setLevel(logging.INFO)
        documents = list(chain.from_iterable(map(reader.read, files)))
        return [_Harvest(documents, reader.assets, [(one.levelno, one.getMessage()) for one in heard.buffer])]


def _fatal(file: File) -> _Harvest:
    return _Harvest([Sourced(Document(file.id, "", problem="the process that was reading it died"))])
