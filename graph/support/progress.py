"""How long work reports on itself. Silent unless a listener is set; messages go to `log`."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Literal

Advance = Callable[[float], None]
Unit = Literal["items", "bytes"]
Listener = Callable[[str, float | None, Unit], AbstractContextManager[Advance]]

log = logging.getLogger("namesakes")
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def task(description: str, total: float | None = None, unit: Unit = "items") -> AbstractContextManager[Advance]:
    """One stage of work. Call the yielded function with each amount done; it may raise to cancel."""
    listener = _listener.get()
    return listener(description, total, unit) if listener else nullcontext(lambda amount: None)


@contextmanager
def reporting_to(listener: Listener | None) -> Iterator[None]:
    """Sends the tasks that start in this thread to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
