"""Progress bars and messages, on standard error."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from ...graph.support.progress import Advance, Unit, log
from .formats import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_LINES = 10


def say(message: str) -> None:
    print("\n".join(map(printable, message.splitlines())), file=sys.stderr, flush=True)


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def show_messages() -> None:
    log.handlers = [_Messages()]
    log.setLevel(logging.INFO)
    log.propagate = False
    # The driver logs each retry; the error that ends them is reported once, by us.
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)


@contextmanager
def show_task(description: str, total: float | None, unit: Unit) -> Iterator[Advance]:
    if not sys.stderr.isatty():
        yield _occasional_lines(description, total)
        return
    bars = _bars()
    size = f" ({total / 1e6:,.0f} MB)" if total and unit == "bytes" else ""
    bar = bars.add_task(printable(description) + size, total=total)
    bars.start()
    try:
        yield lambda amount: bars.advance(bar, amount)
    finally:
        bars.remove_task(bar)
        if not bars.tasks:
            bars.stop()


def _occasional_lines(description: str, total: float | None) -> Advance:
    started = shown = time.monotonic()
    done = 0.0

    def advance(amount: float) -> None:
        nonlocal done, shown
        done += amount
        now = time.monotonic()
        if total and done and now - shown > _SECONDS_BETWEEN_LINES:
            shown = now
            left = max(total - done, 0) * (now - started) / done
            say(f"{description}: {done / total:.0%}, about {left:.0f} s left")

    return advance


@cache
def _bars() -> Progress:
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
