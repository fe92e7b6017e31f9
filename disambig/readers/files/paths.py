"""The files that paths, folders and patterns stand for, and their ids."""

import glob
import os
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO

from ....graph.errors import InputError
from ..limits import Budget
from .kinds import is_clutter
from .unpacking import HEAD_BYTES, File, metered, natural_order

STANDARD_INPUT = Path("-")


def common_folder(paths: Sequence[Path]) -> str | None:
    """The deepest folder that holds them all. Ids are paths inside it, so that files never collide."""
    folders = [os.path.abspath(_folder(path.expanduser())) for path in paths if path != STANDARD_INPUT]
    try:
        return os.path.commonpath(folders)
    except ValueError:  # None at all, or on different drives.
        return None


def files(path: Path, base: str | None, alone: bool) -> Iterator[File]:
    if path == STANDARD_INPUT:
        budget = Budget("Standard input")
        yield File("stdin", partial(metered, sys.stdin.buffer, budget.earn), budget, named=True, alone=alone)
        return
    path = path.expanduser()
    matches = [str(path)] if os.path.exists(path) else _matches(path)
    for match in map(os.path.abspath, matches):
        if os.path.isdir(match):
            yield from (_file(inside, base) for inside in _walk(match))
        else:
            yield _file(match, base, named=True, alone=alone and matches == [str(path)])


def _matches(pattern: Path) -> list[str]:
    if not _is_pattern(str(pattern)):
        raise InputError(f"There is no file or folder {str(pattern)[:200]!r}.")
    found = sorted(glob.glob(str(pattern), recursive=True), key=natural_order)
    if "**" in pattern.parts:
        found = [match for match in found if not os.path.isdir(match)]
    if not found:
        raise InputError(f"No file matches {str(pattern)[:200]!r}.")
    return found


def _is_pattern(text: str) -> bool:
    return glob.escape(text) != text


def _folder(path: Path) -> Path:
    if os.path.exists(path):
        return path if path.is_dir() else path.parent
    return Path(*takewhile(lambda part: not _is_pattern(part), path.parts))


def _walk(top: str) -> Iterator[str]:
    """Follows links to folders, but enters no folder twice."""
    waiting = [top]
    entered: set[str] = set()
    while waiting:
        path = waiting.pop()
        if not os.path.isdir(path):
            # Opening a pipe would wait for ever. A broken link is reported when it is opened.
            if os.path.isfile(path) or not os.path.exists(path):
                yield path
        elif (real := os.path.realpath(path)) not in entered:
            entered.add(real)
            try:
                names = sorted(os.listdir(path), key=natural_order, reverse=True)
            except OSError:
                yield path
            else:
                waiting += [os.path.join(path, name) for name in names if not is_clutter(name)]


def _file(path: str, base: str | None, named: bool = False, alone: bool = False) -> File:
    id = path.removeprefix(base or "").lstrip(os.sep).replace(os.sep, "/")
    budget = Budget(id)

    def open_file() -> IO[bytes]:
        stream = open(path, "rb", buffering=HEAD_BYTES)  # noqa: SIM115
        if not stream.seekable():
            return metered(stream, budget.earn)
        budget.earn(os.fstat(stream.fileno()).st_size)
        return stream

    return File(id, open_file, budget, named, alone)
