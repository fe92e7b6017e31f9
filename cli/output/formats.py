"""Results as a table, JSON or CSV, on standard output or in a file."""

import csv
import glob
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TextIO, cast

import typer

from ...graph.errors import InputError

Row = Mapping[str, Any]


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


FormatOption = Annotated[
    Format | None,
    typer.Option("--format", case_sensitive=False, help="Default: by the ending of -o, else table."),
]
OutputOption = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
_CONTROLS_BUT_LAYOUT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")
_LARGEST_DRAWN_TABLE = 500


def chosen_format(asked: str | None, output: Path | None) -> str:
    ending = output.suffix.lower().lstrip(".") if output else ""
    return asked or (ending if ending in ("json", "csv", "graphml") else Format.table)


def check_writable(output: Path | None, inputs: Iterable[Path | None] = ()) -> None:
    """Commands ask this before they start. `inputs` are the files, folders and patterns that they will read."""
    if output is None:
        return
    if output.is_dir() or not output.parent.is_dir():
        cause = "it is a folder" if output.is_dir() else f"there is no folder {output.parent}"
        raise InputError(f"Cannot write {output}: {cause}.")
    if output.is_file() and any(_reads(source, output) for source in inputs if source):
        raise InputError(f"Cannot write {output}: it is part of the input, and would be lost. Choose another place.")


def _reads(source: Path, file: Path) -> bool:
    if str(source) == "-":
        with suppress(OSError):
            return os.path.samestat(os.fstat(sys.stdin.fileno()), file.stat())
        return False
    source = source.expanduser()
    matches = [str(source)] if os.path.exists(source) else glob.glob(str(source), recursive=True)
    places = [place.stat() for place in (file, *file.resolve().parents, *Path(os.path.abspath(file)).parents)]
    return any(os.path.samestat(os.stat(m), place) for m in matches if os.path.exists(m) for place in places)


@contextmanager
def destination(output: Path | None) -> Iterator[TextIO]:
    """Standard output, or a file that appears only once it is whole."""
    from ...graph.support.files import replacing

    check_writable(output)
    if output is None:
        yield _harmless(sys.stdout)
    elif output.exists() and not output.is_file():
        with output.open("w", encoding="utf-8", newline="") as device:
            yield _harmless(device)
    else:
        with (
            replacing(output) as draft,
            draft.open("w", encoding="utf-8", errors="replace", newline="") as file,
        ):
            yield file


def _harmless(stream: TextIO) -> TextIO:
    return cast(TextIO, _Terminal(stream)) if stream.isatty() else stream


class _Terminal(io.TextIOBase):
    """Spells control characters out as JSON does, so that no document can command the terminal in any format."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(_spelt_out(text))
        return len(text)

    def isatty(self) -> bool:
        return True


def _spelt_out(text: str) -> str:
    return _CONTROLS_BUT_LAYOUT.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def emit(
    data: Any,
    format: str | None,
    output: Path | None,
    rows: Iterable[Row] | None = None,
    columns: Sequence[str] = (),
) -> None:
    """Writes `data` as JSON, or else `rows`, which default to `data`. `columns` heads an empty result."""
    format = chosen_format(format, output)
    with destination(output) as stream:
        if format == Format.json:
            write_json(data, stream)
        else:
            write = write_csv if format == Format.csv else write_table
            write(list(data if rows is None else rows), stream, columns)


def write_json(data: Any, stream: TextIO) -> None:
    stream.write(_spelt_out(json.dumps(data, ensure_ascii=False, indent=2 if stream.isatty() else None)) + "\n")


def write_csv(rows: Sequence[Row], stream: TextIO, columns: Sequence[str] = ()) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    columns = _columns(rows, columns)
    writer = csv.writer(stream)
    writer.writerow(map(_spreadsheet_cell, columns))
    writer.writerows([_spreadsheet_cell(row.get(column)) for column in columns] for row in rows)


def write_table(rows: Sequence[Row], stream: TextIO, columns: Sequence[str] = ()) -> None:
    columns = _columns(rows, columns)
    lines = [[_table_cell(row.get(column)) for column in columns] for row in rows]
    headings = [printable(column) for column in columns]
    if not stream.isatty() or len(rows) > _LARGEST_DRAWN_TABLE:
        widths = [min(max(map(len, cells)), 100) for cells in zip(headings, *lines, strict=True)]
        stream.writelines(
            "  ".join(map(str.ljust, line, widths, strict=True)).rstrip() + "\n" for line in [headings, *lines]
        )
        return
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD)
    for line in lines:
        table.add_row(*line)
    Console(file=stream, color_system=None, markup=False, emoji=False, highlight=False).print(table)


def printable(text: str) -> str:
    """Documents are untrusted: their control characters must not reach a terminal."""
    return _CONTROLS.sub(" ", text)


def _columns(rows: Sequence[Row], given: Sequence[str]) -> list[str]:
    return list(given or {column: None for row in rows for column in row})


def _spreadsheet_cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value


def _table_cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, list):
        return "; ".join(map(_table_cell, value))
    if isinstance(value, dict):
        value = json.dumps(value, ensure_ascii=False)
    return "" if value is None else printable(str(value))
