"""A process that works for the service. It stays warm between calls, and can be ended in the middle of one."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import psutil

from ...graph.errors import LimitError, NamesakesError, ServerError
from ...graph.server.database import Database
from ...graph.support.progress import log
from .errors import UNEXPECTED

Send = Callable[[Any], None]
Work = Callable[[Database, Send], None]
"""Runs in the process, so it must be picklable. What it sends, `Worker.call` yields."""

_SECONDS_BETWEEN_CHECKS = 0.05
_LOW_PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS if sys.platform == "win32" else 10


class Worker:
    """For one caller at a time."""

    def __init__(self, database: Database, *, low_priority: bool) -> None:
        self._database = database
        self._low_priority = low_priority
        self._process: Any = None

    def call(self, work: Work, check: Callable[[], None]) -> Iterator[Any]:
        """`check` is called often while the work lasts. If it raises, the process is ended."""
        if not (self._process and self._process.is_alive()):
            self._start()
        ended = False
        try:
            self._pipe.send(work)
            while not ended:
                if not self._pipe.poll(_SECONDS_BETWEEN_CHECKS):
                    check()
                    continue
                ended, message = self._pipe.recv()
                if not ended:
                    yield message
                    check()
        except (EOFError, OSError) as error:
            raise ServerError("The process that did this work died, perhaps for lack of memory.") from error
        finally:
            if not ended:
                self.stop()
        if message:
            raise message

    def memory(self) -> int:
        with suppress(psutil.Error):
            return int(psutil.Process(self._process.pid).memory_info().rss)
        return 0

    def stop(self) -> None:
        if self._process:
            if self._process.is_alive():
                with suppress(psutil.Error):
                    psutil.Process(self._process.pid).kill()
            self._process.join()
            self._pipe.close()
            self._process = None

    def _start(self) -> None:
        # Unlike multiprocessing's spawn, loky does not run the user's script again.
        from loky.backend.context import get_context

        self.stop()
        context, database = get_context("loky"), self._database
        self._pipe, far_end = context.Pipe()
        login = {key: getattr(database, key) for key in ("uri", "username", "password", "name")}
        arguments = (far_end, database.home.folder, login, self._low_priority)
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        far_end.close()


def _serve(pipe: Connection, home: str, login: dict[str, Any], low_priority: bool) -> None:
    # Ctrl-C reaches the whole process group, and the service ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if low_priority:
        with suppress(psutil.AccessDenied):
            psutil.Process().nice(_LOW_PRIORITY)
    with Database(home, **login) as database, suppress(EOFError, ConnectionError):
        while True:
            pipe.send((True, _failure(pipe.recv(), database, lambda message: pipe.send((False, message)))))


def _failure(work: Work, database: Database, send: Send) -> Exception | None:
    try:
        work(database, send)
    except (NamesakesError, BrokenPipeError) as error:
        return error
    except MemoryError:
        return LimitError("Out of memory. Close other programs, or give less input at a time.")
    except Exception:
        log.exception("A worker failed.")
        return RuntimeError(UNEXPECTED)
    return None
