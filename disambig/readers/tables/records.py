"""Documents from records with keys: JSON, JSON Lines and Python's dicts."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from ....graph.errors import InputError
from ...document import Document
from ..bibliographies.openalex import flat_work, is_work
from ..cells import Numeral
from ..limits import MB, MOST_JSON_BYTES
from .columns import Columns, check_columns, checked_columns, find_columns, has_content, has_text, with_prose
from .row import Labelled, to_document

_DECODER = json.JSONDecoder(parse_int=Numeral, parse_float=Numeral, strict=False)
_NO_DATA = re.compile(r"\s*(?:$|#|//|```)")
_RECORDS_TO_SEARCH = 1000


def from_records(records: Iterable[Any], columns: Columns, prefix: str) -> Iterator[Labelled]:
    """Records may lack keys, but some record near the start must have each that is needed."""
    records = iter(records)
    first: list[Any] = []
    keys: dict[str, None] = {}
    for record in records:
        first.append(record)
        if isinstance(record, Mapping):
            keys |= dict.fromkeys(flat_record(record, columns))
        places = find_columns(tuple(keys), columns)
        asked = {field for field, headings in columns.asked().items() if headings}
        if (has_text(places) and asked <= places.keys()) or len(first) >= _RECORDS_TO_SEARCH:
            break
    if keys:
        sample = [list(map(record.get, keys)) for record in first if isinstance(record, Mapping)]
        columns = checked_columns(list(keys), sample, columns)
    elif first and not any(isinstance(record, str | Mapping) for record in first):
        raise InputError(_fault(first[0]))
    # Beside records that have ids, a bare number could collide.
    mark = prefix or ("#" if "id" in find_columns(tuple(keys), columns) else "")
    for number, record in enumerate(chain(first, records), 1):
        if isinstance(record, str | Mapping):
            yield from_record(record, columns, f"{mark}{number}")
        else:
            yield Document(f"{prefix or '#'}{number}", "", problem=_fault(record)), []


def from_record(record: str | Mapping[Any, Any], columns: Columns, id: str) -> Labelled:
    if isinstance(record, str):
        return Document(id, record), []
    flat = flat_record(record, columns)
    return to_document(tuple(flat), list(flat.values()), columns, id)


def columns_of(record: Mapping[Any, Any], columns: Columns) -> Columns:
    """Those by which to read a record that comes alone."""
    flat = flat_record(record, columns)
    columns = with_prose(tuple(flat), [list(flat.values())], columns)
    if not has_content(find_columns(tuple(flat), columns)):
        check_columns(tuple(flat), columns)
    return columns


def json_records(lines: Iterator[str], columns: Columns) -> Iterator[Any]:
    """JSON Lines as a stream, else the whole file. A damaged line comes as an InputError, not raised."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if not _NO_DATA.match(line))
    start: list[tuple[int, str]] = []
    for item in numbered:
        start.append(item)
        if len(start) == 3:
            break
    if len(start) > 1 and _is_line_by_line([line for _, line in start]):
        yield from (_parse_line(line, number) for number, line in chain(start, numbered))
    else:
        values = list(_values(_joined(chain(start, numbered))))
        yield from _unwrap(values[0], columns) if len(values) == 1 else values


def _is_line_by_line(lines: list[str]) -> bool:
    if lines[0].lstrip().startswith("[") or lines[0].rstrip().endswith(("[", "{")):
        return False
    return any(isinstance(_parse_line(line, 0), dict | str) for line in lines)


def _parse_line(line: str, number: int) -> Any:
    try:
        return _DECODER.decode(line.lstrip("\ufeff").rstrip().removesuffix(","))
    except json.JSONDecodeError as error:
        return InputError(f"line {number} is not valid JSON: {error.msg} (column {error.colno})")
    except RecursionError:
        return InputError(f"line {number} is nested too deeply")


def _joined(numbered: Iterable[tuple[int, str]]) -> str:
    """With blank lines for those left out, so that errors name the right line."""
    text = bytearray()
    last = 0
    for number, line in numbered:
        text += b"\n" * (number - last - 1) + line.encode()
        last = number
        if len(text) > MOST_JSON_BYTES:
            raise InputError(f"it is past the limit of {MOST_JSON_BYTES // MB} MB for JSON. Use JSON Lines")
    return text.decode()


def _values(text: str) -> Iterator[Any]:
    """More than one where a tool such as jq printed them in a row."""
    at = 0
    while at < len(text):
        if text[at].isspace():
            at += 1
            continue
        try:
            value, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise InputError(f"it is not valid JSON: {error}") from error
        yield value


def _unwrap(value: Any, columns: Columns) -> list[Any]:
    """The records of a list, of {"documents": [...]}, of {id: record}, or of a table stored by column."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if "message-type" in value and "message" in value:  # Crossref's envelope.
        return _unwrap(value["message"], columns)
    items = list(value.values())
    places = find_columns(tuple(flat_record(value, columns)), columns)
    if is_work(value):
        return [value]
    if "text" in places or {"title", "authors"} <= places.keys():
        if all(isinstance(item, dict) and item.keys() == items[0].keys() for item in items):
            return [{"id": row} | {key: cells[row] for key, cells in value.items()} for row in items[0]]
        if all(isinstance(item, list) and len(item) == len(items[0]) for item in items):
            return [dict(zip(value, row, strict=True)) for row in zip(*items, strict=True)]
        return [value]
    lists = {key: item for key, item in value.items() if isinstance(item, list)}
    tables = [key for key, item in lists.items() if any(_is_record(one, columns) for one in item[:10])]
    if len(tables) > 1:
        raise InputError(f"it has several lists of documents ({', '.join(tables[:5])}). Keep one list")
    if tables:
        stated = {"name": items[at]} if (at := places.get("name", (len(items),))[0]) < len(items) else {}
        return [_with(stated, record, columns) for record in lists[tables[0]]]
    if all(_is_record(item, columns) for item in items) or (
        not places and all(isinstance(item, str) for item in items)
    ):
        return [_with({"id": key}, item, columns) for key, item in value.items()]
    return next(iter(lists.values())) if len(lists) == 1 and not has_content(places) else [value]


def _with(defaults: dict[str, Any], record: Any, columns: Columns) -> Any:
    record = {"text": record} if isinstance(record, str) else record
    if not isinstance(record, dict):
        return record
    own = find_columns(tuple(record), columns)
    return {field: value for field, value in defaults.items() if field not in own} | record


def _is_record(value: Any, columns: Columns) -> bool:
    return isinstance(value, dict) and has_content(find_columns(tuple(flat_record(value, columns)), columns))


def flat_record(record: Mapping[Any, Any], columns: Columns) -> dict[str, Any]:
    """With a key for each nested value that `columns` names, as in `page.body`."""
    flat = flat_work(record) if is_work(record) else {str(key): value for key, value in record.items()}
    for path in chain.from_iterable(columns.asked().values()):
        if "." in path and path not in flat:
            value: Any = record
            for key in path.split("."):
                value = value.get(key) if isinstance(value, Mapping) else None
            if value is not None:
                flat[path] = value
    return flat


def _fault(record: Any) -> str:
    return str(record) if isinstance(record, InputError) else "a record is neither an object nor a text"
