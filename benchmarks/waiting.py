"""How long users wait: each command as a whole process, and each call of the library, on the sample wiki.

python benchmarks/waiting.py [commands] [library] [first_use]
"""

import json
import os
from pathlib import Path

from measuring import DATA, header, namesakes, row, run_chosen, sample_home, scratch_home, timed, web_pages

from namesakes import disambig, graph
from namesakes.cli.demo import DEMO_DOCUMENTS

NAME = "Paul Clough"
PAIR = ("Machine learning", "Artificial intelligence")
HUB = "United States"
REPEATS = 3


def pages() -> Path:
    return web_pages() / NAME.replace(" ", "_") / "raw"


def commands() -> None:
    home = sample_home()
    cluster = ("cluster", pages(), "--name", NAME)
    [saved] = json.loads(namesakes(*cluster, "--format", "json", home=home).output)
    a, b = (document["id"] for document in saved["documents"][:2])
    count = len(saved["documents"])
    timings = {
        "--help": ("--help",),
        "relate": ("relate", *PAIR),
        "relate --no-cache": ("relate", *PAIR, "--no-cache"),
        "relate --pairs, 503 pairs": ("relate", "--pairs", DATA / "relatedness-gold" / "wire.tsv"),
        "related, on a hub": ("related", HUB),
        "neighbours, on a hub": ("neighbours", HUB),
        "query": ("query", "MATCH (c:Concept) RETURN count(c)"),
        "runs show": ("runs", "show", saved["run"]),
        "explain": ("explain", saved["run"], a, b),
        f"annotate, {count} pages": ("annotate", pages()),
        "cluster, 12 texts": ("cluster", DEMO_DOCUMENTS),
        "cluster, 112 Spanish texts": ("cluster", DATA / "conflation" / "es-aznar-pujol.jsonl.xz"),
        f"cluster, {count} pages": cluster,
        **{f"the same, --method {method}": (*cluster, "--method", method) for method in ("ws", "bow", "lda")},
    }
    header("Command", "First, s", "Then, s")
    for label, arguments in timings.items():
        first, *later = (namesakes(*arguments, home=home).seconds for _ in range(1 + REPEATS))
        row(label, first, sorted(later)[REPEATS // 2])


def library() -> None:
    database = graph.Database(sample_home())
    network = graph.Network.open(database)
    documents = disambig.read_documents(pages())
    titles = network.cache.titles(network.cache.outlinks[:: len(network.cache.outlinks) // 1000][:1000])
    calls = {
        "relatedness": lambda: network.relatedness(*PAIR),
        "matrix, 1,000 titles": lambda: network.matrix(titles),
        "related, on a hub": lambda: network.related(HUB),
        "search": lambda: network.search("mach"),
        f"annotate, {len(documents)} pages": lambda: disambig.annotate(documents, network),
        f"cluster, {len(documents)} pages": lambda: disambig.cluster(documents, NAME, database=database),
        "the same, ws": lambda: disambig.cluster(documents, NAME, "ws", database=database),
    }
    header("Call", "First, ms", "Then, ms")
    for label, call in calls.items():
        row(label, timed(call).seconds * 1000, timed(call, REPEATS).seconds * 1000)


def first_use() -> None:
    """With nothing compiled yet and Neo4j down. Downloads are not counted."""
    header("First use", "s")
    with scratch_home() as home:
        os.environ["NUMBA_CACHE_DIR"] = str(home / "compiled")
        row("demo, compiling", namesakes("demo", home=home).seconds)
        row("cluster, compiling the rest", namesakes("cluster", DEMO_DOCUMENTS, home=home).seconds)
        row("relate, starting Neo4j", namesakes("relate", *PAIR, home=home / "demo").seconds)
        row("db stop", namesakes("db", "stop", home=home / "demo").seconds)
        del os.environ["NUMBA_CACHE_DIR"]


if __name__ == "__main__":
    run_chosen([commands, library, first_use])
