"""Loads `namesakes serve` on loopback, from the same machine, and prints the figures as JSON.

    python benchmarks/service_load.py PAGES --name "David Lodge"

It uses the loaded wiki. First every client asks for relatedness as fast as it can. Then every client types
searches while PAGES are clustered again and again; those runs are deleted afterwards.
"""

import argparse
import asyncio
import json
import os
import random
import re
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any
from urllib.parse import urlencode

import numpy as np

from namesakes.disambig.readers import read_documents
from namesakes.graph.network.network import Network

TITLES = 2_000
PAIRS = 50_000
SECONDS_BETWEEN_KEYS = 0.25
TOKEN = secrets.token_hex()


class Connection:
    """Bare HTTP/1.1, since a client library would take more of the shared cores than the service does."""

    async def open(self, port: int) -> Connection:
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        return self

    async def ask(self, method: str, path: str, body: bytes = b"") -> tuple[int, bytes]:
        head = f"{method} /api/{path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {TOKEN}\r\n"
        head += f"content-length: {len(body)}\r\n\r\n"
        self.writer.write(head.encode() + body)
        answer = await self.reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", answer)
        return int(answer[9:12]), await self.reader.readexactly(int(length[1]) if length else 0)

    async def json(self, method: str, path: str, body: bytes = b"") -> Any:
        status, answer = await self.ask(method, path, body)
        if status >= 400:
            raise SystemExit(f"{path}: {answer.decode()}")
        return answer and json.loads(answer)


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    errors: int = 0


async def load(port: int, paths: Iterator[str], clients: int, seconds: float, pause: float = 0) -> dict[str, float]:
    tally, started = Tally(), time.perf_counter()

    async def client(number: int) -> None:
        connection = await Connection().open(port)
        await asyncio.sleep(pause * number / clients)
        while (asked := time.perf_counter()) < started + seconds and (path := next(paths, None)):
            status, _ = await connection.ask("GET", path)
            tally.waits.append(time.perf_counter() - asked)
            tally.errors += status != 200
            if pause:
                await asyncio.sleep(pause)
        connection.writer.close()

    await asyncio.gather(*map(client, range(clients)))
    milliseconds = {f"p{p}_ms": round(1000 * float(np.percentile(tally.waits, p)), 1) for p in (50, 95, 99)}
    rate = round(len(tally.waits) / (time.perf_counter() - started))
    return {"requests": len(tally.waits), "errors": tally.errors, "per_second": rate, **milliseconds}


async def search_during_jobs(port: int, searches: Iterator[str], job: bytes, options: Any) -> dict[str, float]:
    connection = await Connection().open(port)
    jobs = [await connection.json("POST", "cluster", job)]
    searching = asyncio.create_task(load(port, searches, options.clients, options.seconds, SECONDS_BETWEEN_KEYS))
    while not searching.done():
        # One job always waits behind the running one, so the worker is never idle.
        if (await connection.json("GET", f"jobs/{jobs[-1]['id']}"))["status"] != "queued":
            jobs.append(await connection.json("POST", "cluster", job))
        await asyncio.sleep(0.1)
    ended = []
    for submitted in reversed(jobs):
        while (last := await connection.json("DELETE", f"jobs/{submitted['id']}"))["status"] == "cancelling":
            await asyncio.sleep(0.1)
        ended.append(last["status"])
        for run in last["runs"]:
            await connection.json("DELETE", f"runs/{run['id']}")
    return searching.result() | {"jobs_done": ended.count("done"), "jobs_failed": ended.count("failed")}


def sample_titles(network: Network, size: int) -> list[str]:
    """As often as they are linked to, so hubs, the costliest to compare, are common."""
    rows = np.random.default_rng(0).choice(network.cache.outlinks, size)
    return network.cache.titles(rows)


async def measure(port: int, titles: list[str], job: bytes, options: Any) -> dict[str, Any]:
    chance = random.Random(0)

    def relatedness(a: str, b: str) -> str:
        return f"relatedness?{urlencode({'a': a, 'b': b})}"

    pairs = [relatedness(*chance.sample(titles, 2)) for _ in range(PAIRS)]
    searches = [f"search?{urlencode({'q': title[: chance.randint(1, 12)]})}" for title in titles]
    return {
        "relatedness_first_use": await load(
            port, map(relatedness, titles, titles[::-1], strict=True), options.clients, np.inf
        ),
        "relatedness_cached": await load(port, cycle(pairs), options.clients, options.seconds),
        "search_during_jobs": await search_during_jobs(port, cycle(searches), job, options),
    }


@contextmanager
def service() -> Iterator[int]:
    command = [sys.executable, "-m", "namesakes.cli", "serve", "--port", "0"]
    with subprocess.Popen(command, env=os.environ | {"NAMESAKES_TOKEN": TOKEN}, stderr=subprocess.PIPE) as process:
        try:
            assert process.stderr
            line = process.stderr.readline().decode()
            if not (port := re.search(r":(\d+)/", line)):
                raise SystemExit(line)
            yield int(port[1])
        finally:
            process.terminate()
            sys.stderr.buffer.write(process.communicate()[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", help="One name's documents, as for `namesakes cluster`.")
    parser.add_argument("--name", required=True)
    parser.add_argument("--method", default="auto")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60, help="For each of the two loads.")
    parser.add_argument("--titles", type=int, default=TITLES)
    options = parser.parse_args()
    network = Network.open()
    titles = sample_titles(network, options.titles)
    documents = [{"id": d.id, "title": d.title, "text": d.text} for d in read_documents(options.pages)]
    job = json.dumps({"name": options.name, "method": options.method, "documents": documents}).encode()
    with service() as port:
        figures = asyncio.run(measure(port, titles, job, options))
    setting = {"concepts": network.info.concepts, "clients": options.clients, "documents": len(documents)}
    print(json.dumps(setting | figures, indent=2))


if __name__ == "__main__":
    main()
