"""CSV and its relatives, whatever the separator."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from ....graph.errors import InputError
from ..limits import MB, MOST_FILE_BYTES

Row = list[str]

# On a tie the rarer character wins: "a;b;0,5" has three cells.
_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x1f"
_SAMPLE_LINES = 200
_CODE_FENCE = re.compile(r"```\w*")


def delimited_rows(lines: Iterator[str], as_header: Callable[[Row], int]) -> Iterator[Row]:
    """Splits by the separator that gives the best header, and then the most rows of one width."""
    csv.field_size_limit(max(csv.field_size_limit(), MOST_FILE_BYTES))
    sample: list[str] = []
    size = 0
    for line in islice(lines, _SAMPLE_LINES):
        sample.append(line)
        if (size := size + len(line)) > MB:
            break

    def merit(separator: str) -> tuple[int, int, int]:
        rows = list(csv.reader(sample, delimiter=separator, skipinitialspace=True))
        header = max(rows, key=as_header, default=[])
        known = as_header(header)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return known, len(header) if known else 0, max(widths.values(), default=0)

    separator = max(_SEPARATORS, key=merit)
    known, width, _ = merit(separator)
    # The commas in a lone column of texts separate nothing.
    if known and width == 1:
        separator = _NO_SEPARATOR
    lines = chain(sample, lines)
    rows = _loosely_quoted(lines, separator) if separator in ("\t", _NO_SEPARATOR) else _quoted(lines, separator)
    return (row for row in rows if not (len(row) == 1 and _CODE_FENCE.fullmatch(row[0])))


def _quoted(lines: Iterable[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for row in reader:
            start = reader.line_num + 1
            yield row
    except csv.Error as error:
        raise InputError(
            f"the row at line {start} has a stray or unclosed quotation mark ({error}). "
            'Inside a quoted cell, write "" for "'
        ) from error


def _loosely_quoted(lines: Iterator[str], separator: str) -> Iterator[Row]:
    """Spreadsheets quote tab-separated cells and other programs do not, so a badly quoted row is literal."""
    again: deque[str] = deque()
    taken: list[str] = []

    def take() -> str:
        taken.append(again.popleft() if again else next(lines, ""))
        return taken[-1]

    while True:
        taken.clear()
        try:
            row = next(csv.reader(iter(take, ""), delimiter=separator, strict=True), None)
        except csv.Error:
            row = taken[0].rstrip("\n").split(separator)
            again.extendleft(filter(None, reversed(taken[1:])))
        if row is None:
            return
        yield row
