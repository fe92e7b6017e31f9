"""Opens a dump, plain or compressed, and cuts its XML into pieces of whole pages."""

import codecs
import gzip
import re
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import indexed_bzip2  # type: ignore[import-not-found]

from ...graph.errors import DumpError, LimitError
from .site import Site

MAX_PAGE_BYTES = 128 << 20

_HEADER_BYTES = 1 << 18
_BITS_BETWEEN_STREAMS = 1024
_PAGE_END = b"</page>"
_HEADER_END = re.compile(rb"<page[\s>]|</mediawiki>")


def compression_of(dump: Path) -> str:
    """By the first bytes, whatever the file's name: "bz2", "gzip" or "none"."""
    with blaming(dump), dump.open("rb") as file:
        magic = file.read(3)
    return "bz2" if magic == b"BZh" else "gzip" if magic[:2] == b"\x1f\x8b" else "none"


def read_site(dump: Path) -> Site:
    with closing(_blocks(dump, _HEADER_BYTES, threads=1)) as blocks:
        start, _ = next(blocks, (b"", 0))
    if b"<mediawiki" not in start:
        raise DumpError(f"{dump} is not a MediaWiki XML dump (plain, bz2 or gzip).")
    try:
        header = _HEADER_END.split(start, maxsplit=1)[0].decode("utf-8-sig")
        return Site.from_header(ElementTree.fromstring(header.lstrip() + "</mediawiki>"))
    except (ElementTree.ParseError, ValueError) as error:
        raise DumpError(f"{dump} has a damaged header: {error}.") from error


def read_pieces(dump: Path, size: int, threads: int) -> Generator[tuple[bytes, int]]:
    """Pieces of about `size` bytes of UTF-8, each with how many bytes of the file have been read so far."""
    pending: list[bytes] = []
    with closing(_blocks(dump, size, threads)) as blocks:
        for block, position in blocks:
            cut = block.rfind(_PAGE_END) + len(_PAGE_END)
            if cut >= len(_PAGE_END) and not _ends_in_cdata(piece := b"".join([*pending, memoryview(block)[:cut]])):
                yield piece, position
                pending = [block[cut:]]
                continue
            pending.append(block)
            if sum(map(len, pending)) > MAX_PAGE_BYTES:
                raise LimitError(
                    f"{dump} has a page of over {MAX_PAGE_BYTES >> 20} MB. "
                    "Use a dump of current articles, not of their history."
                )
    rest = b"".join(pending)
    if b"</mediawiki>" not in rest.rpartition(_PAGE_END)[2]:
        raise DumpError(f"{dump} is truncated: it ends before </mediawiki>. Download it again.")
    yield rest, dump.stat().st_size


def _ends_in_cdata(xml: bytes) -> bool:
    last = xml.rfind(b"<![CDATA[")
    return last >= 0 and xml.find(b"]]>", last) < 0


def _blocks(dump: Path, size: int, threads: int) -> Generator[tuple[bytes, int]]:
    compression = compression_of(dump)
    with blaming(dump), ExitStack() as stack:
        position: Callable[[], int]
        if compression == "bz2":
            stream = stack.enter_context(indexed_bzip2.open(str(dump), parallelization=threads))
            position = lambda: stream.tell_compressed() // 8  # noqa: E731
        else:
            file = stack.enter_context(dump.open("rb"))
            stream = gzip.GzipFile(fileobj=file) if compression == "gzip" else file
            position = file.tell
        block = stream.read(size)
        utf16 = block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        decoder = codecs.getincrementaldecoder("utf-16")()
        while block:
            yield decoder.decode(block).encode() if utf16 else block, position()
            block = stream.read(size)
        if compression == "bz2":
            _check_streams(stream.block_offsets())


def _check_streams(offsets: dict[int, int]) -> None:
    """With several threads, indexed_bzip2 passes silently over a stream whose first bytes are damaged."""
    for (bit, decoded), (next_bit, next_decoded) in pairwise(sorted(offsets.items())):
        if decoded == next_decoded and next_bit - bit > _BITS_BETWEEN_STREAMS:
            raise ValueError(f"the bz2 stream after byte {bit // 8} cannot be read")


@contextmanager
def blaming(dump: Path) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise DumpError(f"{dump} cannot be read: {error.strerror}.") from error
    # indexed_bzip2 reports damage with the exceptions that Cython makes of those of C++.
    except (OSError, EOFError, zlib.error, ValueError, RuntimeError) as error:
        raise DumpError(f"{dump} is truncated or damaged ({error}). Download it again.") from error
