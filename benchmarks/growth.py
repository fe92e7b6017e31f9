"""Time, memory and disk as the input grows. Memory includes Neo4j while the command has started it.

python benchmarks/growth.py [dumps] [existing_server] [large_graph] [large_name] [many_names]
"""

import json
import random
import shutil
import sys
from collections.abc import Sized
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as parquet
from large_runs import RUNS_A_BATCH, small_run
from measuring import (
    DATA,
    SAMPLE,
    SCRATCH,
    header,
    namesakes,
    row,
    run,
    run_chosen,
    sample_home,
    scratch_home,
    web_pages,
)

from namesakes.disambig import read_corpus
from namesakes.graph import Database, Network, RunStore
from namesakes.graph.install.installation import install, sole_load
from namesakes.graph.install.tables import Tables
from namesakes.graph.server.home import bolt_uri
from namesakes.loader import extract, find_dumps, load

SCALES = (1, 10)
MEMORY = "2G"
CONCEPTS = 7_000_000
ROWS_AT_ONCE = 500_000
OUTLINKS = 15
EARLIER_RUNS = 22_000


def gigabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e9


def dumps() -> None:
    header("Scale", "Concepts", "Links", "Surface forms", "Extract, s", "Import, s", "Cache, s", "Peak MB", "Home, GB")
    for scale in SCALES:
        folder = SCRATCH / f"dump-{scale}" if scale > 1 else SAMPLE
        if not folder.exists():
            run(sys.executable, Path(__file__).with_name("synthetic_dump.py"), SAMPLE, folder, "--scale", scale)
        with scratch_home() as home:
            cost = namesakes("load", folder, "--memory", MEMORY, "--format", "json", home=home)
            loaded = json.loads(cost.output)
            counts = (f"{loaded[key]:,}" for key in ("concepts", "links", "surface_forms"))
            row(scale, *counts, *loaded["seconds"].values(), round(cost.megabytes), gigabytes(home))


def existing_server() -> None:
    header("The sample over Bolt", "Extract, s", "Import, s", "Cache, s")
    with scratch_home() as server_home, scratch_home() as home:
        server = Database(server_home).home
        database = Database(home, uri=bolt_uri(server.start()), password=server.password())
        row("An existing server", *load(SAMPLE, database).seconds.values())


def large_tables(folder: Path) -> Tables:
    """The sample, plus made-up concepts up to `CONCEPTS`, each with a surface form and about `OUTLINKS` links.

    Half of the new links copy a stretch of the sample's, so that real concepts become hubs and stay related.
    """
    tables = extract(find_dumps([SAMPLE]), folder, memory=4 << 30).tables
    real = {name: parquet.read_table(tables.path(name)) for name in ("concepts", "links", "surface_forms", "means")}
    targets = real["links"].sort_by("source")["target"].to_numpy()
    first, added = 10_000_000, CONCEPTS - len(real["concepts"])
    inlinks = np.bincount(targets, minlength=first + added)
    generator = np.random.default_rng(0)
    writers = {name: parquet.ParquetWriter(tables.path(name), table.schema) for name, table in real.items()}

    def write(name: str, **columns: Sized) -> None:
        empty = dict.fromkeys(real[name].column_names, pa.nulls(len(next(iter(columns.values())))))
        writers[name].write_table(pa.table(empty | columns, schema=real[name].schema))

    chunks = [np.arange(at, min(at + ROWS_AT_ONCE, first + added)) for at in range(first, first + added, ROWS_AT_ONCE)]
    writers["links"].write_table(real["links"])
    for ids in chunks:
        copied = targets.take(
            generator.integers(len(targets), size=(len(ids), 1)) + np.arange(OUTLINKS // 2), mode="wrap"
        )
        drawn = first + (added * generator.random((len(ids), OUTLINKS - OUTLINKS // 2)) ** 4).astype(np.int64)
        pairs = np.unique((ids[:, None] << 32 | np.hstack([copied, drawn])).ravel())
        pairs = pairs[pairs >> 32 != pairs & 0xFFFFFFFF]
        write("links", source=pairs >> 32, target=pairs & 0xFFFFFFFF)
        inlinks += np.bincount(pairs & 0xFFFFFFFF, minlength=len(inlinks))
    columns = {name: real["concepts"][name] for name in real["concepts"].column_names}
    write("concepts", **columns | {"inlinks": inlinks[columns["id"].to_numpy()]})
    for name in ("surface_forms", "means"):
        writers[name].write_table(real[name])
    for ids in chunks:
        folded, ones = [f"zz{id}" for id in ids.tolist()], np.ones(len(ids), np.int64)
        titles = [text.capitalize() for text in folded]
        write("concepts", id=ids, title=titles, folded=folded, inlinks=inlinks[ids], summary=titles)
        write("surface_forms", id=ids, text=folded, links=ones, keyphraseness=ones / 2)
        write("means", source=ids, target=ids, count=ones, commonness=ones / 1)
    for writer in writers.values():
        writer.close()
    return tables


def large_home() -> Path:
    """Built once, and kept in the scratch folder."""
    database = Database(SCRATCH / "large")
    if Network.open_if_loaded(database) is None:
        with scratch_home() as folder, sole_load(database, replace=False):
            install(large_tables(folder), database, memory=6 << 30)
    return database.home.folder


def large_graph() -> None:
    home = large_home()
    database = Database(home)
    header("On a large graph", "s", "Peak MB")
    try:
        shutil.rmtree(home / "cache", ignore_errors=True)
        cost = namesakes("related", "Zz10500000", home=home)
        row("Fill the cache", cost.seconds, round(cost.megabytes))
        network = Network.open(database)
        hubs = network.cache.titles(np.argsort(-np.diff(network.cache.inlink_offsets))[:2])
        cluster = ("cluster", web_pages() / "Thomas_Baker" / "raw", "--name", "Thomas Baker")
        for label, arguments in {
            "relate, the two largest hubs": ("relate", *hubs),
            "the same, --no-cache": ("relate", *hubs, "--no-cache"),
            "related, the largest hub": ("related", hubs[0]),
            "related, Machine learning": ("related", "Machine learning"),
            "cluster, one name's pages": cluster,
            "the same, --method ws": (*cluster, "--method", "ws"),
        }.items():
            cost = min((namesakes(*arguments, home=home) for _ in range(2)), key=lambda cost: cost.seconds)
            row(label, cost.seconds, round(cost.megabytes))
        sizes = [f"{network.concept(hub).inlinks:,}" for hub in hubs]
        print(f"{network.info}; hubs of {sizes} inlinks; {gigabytes(home):.1f} GB", file=sys.stderr)
    finally:
        database.home.stop()


def large_name() -> None:
    """Documents of 300 words, cut from weps1-train's pages."""
    texts = [d.text.split() for name in read_corpus(DATA / "weps" / "weps1-train.tar.xz") for d in name.documents]
    passages = [words[at : at + 300] for words in texts for at in range(0, min(len(words) - 150, 9000), 150)]
    random.Random(0).shuffle(passages)
    header("Documents of one name", "Method", "s", "Peak MB")
    for size in (2_000, 20_000):
        path = SCRATCH / f"name-{size}.jsonl"
        lines = (" ".join([*words[:150], "Michael Jordan", *words[150:]]) for words in passages[:size])
        path.write_text("".join(json.dumps({"text": line}) + "\n" for line in lines))
        for method in ("auto", "ws"):
            cost = namesakes("cluster", path, "--name", "Michael Jordan", "--method", method, home=sample_home())
            row(f"{len(passages[:size]):,}", method, cost.seconds, round(cost.megabytes))


def many_names() -> None:
    """Names with five of AMBIENT's search results each, into a home that is full of runs."""
    store = RunStore(Database(sample_home()))
    for start in range(store.count(), EARLIER_RUNS, RUNS_A_BATCH):
        store.save(*map(small_run, range(start, start + RUNS_A_BATCH)))
    queries = read_corpus(DATA / "ambient" / "ambient.tar.xz")
    generator = random.Random(0)
    header("Names", "Method", "s", "Peak MB")
    for size in (1_000, 10_000):
        path = SCRATCH / f"names-{size}.jsonl"
        with path.open("w") as file:
            for number in range(size):
                query = queries[number % len(queries)]
                for document in generator.sample(query.documents, 5):
                    record = {"name": f"N{number} {query.name}", "title": document.title, "text": document.text}
                    file.write(json.dumps(record) + "\n")
        for method in ("auto", "ws"):
            cost = namesakes("cluster", path, "--method", method, "--format", "csv", home=sample_home())
            row(f"{size:,}", method, cost.seconds, round(cost.megabytes))


if __name__ == "__main__":
    run_chosen([dumps, existing_server, large_graph, large_name, many_names])
