"""The two shapes of answer that many routes share: a page of a list, and a file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import quote

from fastapi import Query
from starlette.responses import Response

Limit = Annotated[int, Query(ge=1, le=1000)]
Offset = Annotated[int, Query(ge=0, le=1_000_000_000)]

_TYPES = {
    "json": ("json", "application/json"),
    "csv": ("csv", "text/csv"),
    "xlsx": ("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "graphml": ("graphml", "application/graphml+xml"),
    "weps": ("xml", "application/xml"),
    "html": ("html", "text/html"),
}


@dataclass
class Page[T]:
    items: list[T]
    next: int | None
    """The `offset` of the next page, if there is one."""


def page[T](onwards: Sequence[T], limit: int, offset: int) -> Page[T]:
    """`onwards` starts at `offset`, and holds more than `limit` items if there are more."""
    return Page(list(onwards[:limit]), offset + limit if len(onwards) > limit else None)


def download(content: str | bytes, name: str, format: str) -> Response:
    ending, media_type = _TYPES[format]
    stem = re.sub(r"\W+", "-", name).strip("-")[:80] or "namesakes"
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(stem)}.{ending}"}
    return Response(content, headers=headers, media_type=media_type)
