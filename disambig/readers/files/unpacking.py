"""Opens the layers around a file: compression, zip and tar. Nothing is written under a member's name."""

import io
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, TYPE_CHECKING, Any

from resiliparse.parse.encoding import bytes_to_str

from ....graph.errors import InputError, LimitError
from ..limits import MB, MOST_LAYERS, Budget

if TYPE_CHECKING:
    from zipfile import ZipFile

_COMPRESSED = re.compile(rb"(?P<gzip>\x1f\x8b)|(?P<bz2>BZh[1-9](1AY|\x17rE))|(?P<lzma>\xfd7zXZ)|(?P<zstd>\(\xb5/\xfd)")
_COMPRESSED_ENDINGS = (".gz", ".gzip", ".bz2", ".xz", ".zst", ".zstd")
_ZIP_UTF8 = 0x800
HEAD_BYTES = 16384


@dataclass(frozen=True)
class File:
    id: str
    open: Callable[[], IO[bytes]]
    budget: Budget
    named: bool = False
    """The user named this very file, so a table that cannot be read is an error."""
    alone: bool = False
    """It is the whole input, so the ids inside it need no prefix."""
    layers: int = 0

    @property
    def ending(self) -> str:
        endings = PurePosixPath(self.id.lower()).suffixes
        return next((ending for ending in reversed(endings) if ending not in _COMPRESSED_ENDINGS), "")

    def member(self, name: str, open: Callable[[], IO[bytes]]) -> File:
        name = name.replace("\\", "/").removeprefix("./").lstrip("/")
        id = name if self.alone else f"{self.id}/{name}"
        return File(id, open, self.budget, layers=self.deeper().layers)

    def deeper(self) -> File:
        if self.layers >= MOST_LAYERS:
            raise LimitError(f"{self.id} is packed more than {MOST_LAYERS} layers deep, which is the limit.")
        return replace(self, layers=self.layers + 1)


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], count: Callable[[int], None]) -> None:
        self._stream = stream
        self._count = count
        self._place = 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._place

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(min(len(buffer), MB))
        self._count(len(data))
        self._place += len(data)
        buffer[: len(data)] = data
        return len(data)


def metered(stream: IO[bytes], count: Callable[[int], None]) -> io.BufferedReader:
    """Tells `count` of every byte read. Closing it leaves `stream` open."""
    return io.BufferedReader(_Metered(stream, count), HEAD_BYTES)


@contextmanager
def decompressed(file: File) -> Iterator[tuple[File, io.BufferedReader]]:
    """The file's content, from which `peek` gives the head."""
    with file.open() as opened:
        stream = opened if isinstance(opened, io.BufferedReader) else metered(opened, lambda size: None)
        while compression := _COMPRESSED.match(stream.peek()):
            file = file.deeper()
            stream = metered(_decompressor(compression.lastgroup, stream), file.budget.spend)
        yield file, stream


@contextmanager
def seekable(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    if stream.seekable():
        yield stream
    else:
        with SpooledTemporaryFile(32 * MB) as copy:
            shutil.copyfileobj(stream, copy)
            copy.seek(0)
            yield copy


def zip_members(file: File, archive: ZipFile) -> Iterator[File]:
    for member in sorted(archive.infolist(), key=lambda member: natural_order(member.filename)):
        if not member.is_dir():
            name = member.filename
            # macOS writes names in UTF-8 without saying so.
            if not member.flag_bits & _ZIP_UTF8:
                name = bytes_to_str(name.encode("cp437", "replace"), fallback_encodings=["cp437"])
            yield file.member(name, partial(archive.open, member))


def tar_members(file: File, stream: IO[bytes]) -> Iterator[File]:
    """Each member must be read before the next is asked for."""
    import tarfile

    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            if member.isfile():
                if member.issparse():
                    file.budget.spend(member.size)
                content = archive.extractfile(member)
                assert content is not None
                yield file.member(member.name, partial(metered, content, lambda size: None))
            elif not member.isdir():
                yield file.member(member.name, _refuse_link)
        # tarfile takes a cut or damaged header for the end, which is in truth all zeros.
        rest: Any = archive.fileobj
        if rest.tell() < archive.offset + tarfile.BLOCKSIZE or rest.read(MB).strip(b"\0"):
            raise InputError("the archive is cut short or damaged")


def natural_order(path: str) -> list[list[str]]:
    """Folder by folder, with 2 before 10."""
    return [[re.sub(r"\d+", lambda digits: digits[0].zfill(20), part), part] for part in path.split("/")]


def _refuse_link() -> IO[bytes]:
    raise OSError("it is a link or a device, not a file")


def _decompressor(kind: str | None, stream: IO[bytes]) -> IO[bytes]:
    unpacked: IO[bytes] = import_module(f"compression.{kind}").open(stream)
    return unpacked
