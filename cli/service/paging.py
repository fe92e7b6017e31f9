from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import Query

T = TypeVar("T")
Limit = Annotated[int, Query(ge=1, le=1000)]
Offset = Annotated[int, Query(ge=0, le=1_000_000_000)]


@dataclass
class Page(Generic[T]):
    items: list[T]
    next: int | None
    """The `offset` of the next page, if there is one."""


def page(onwards: Sequence[T], limit: int, offset: int) -> Page[T]:
    """`onwards` starts at `offset`, and holds more than `limit` items if there are more."""
    return Page(list(onwards[:limit]), offset + limit if len(onwards) > limit else None)
