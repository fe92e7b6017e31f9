"""Shares compiled work, which releases the GIL, between the cores."""

import os
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor


def thread_count() -> int:
    """The cores that this process may use. Pools of worker processes lower it through OMP_NUM_THREADS."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    if limit.isdigit() and int(limit):
        return int(limit)
    return os.process_cpu_count() or 1


def in_threads[Item, Result](work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    if len(items) < 2 or thread_count() == 1:
        return list(map(work, items))
    with ThreadPoolExecutor(thread_count()) as pool:
        return list(pool.map(work, items))


def shares(size: int, least: int) -> list[slice]:
    """Cuts `range(size)` into a few slices per thread, of at least `least` items each."""
    step = max(-(-size // (4 * thread_count())), least)
    return [slice(start, start + step) for start in range(0, size, step)]


def streamed[Item, Result](work: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Generator[Result]:
    """Results in order. It takes items only as fast as they are done."""
    with ThreadPoolExecutor(workers) as pool:
        yield from pool.map(work, items, buffersize=workers)
