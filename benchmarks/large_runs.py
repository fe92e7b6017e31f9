"""Times saving, in a home that fills up with small runs, and corrections in a large run of everyone.

    python benchmarks/large_runs.py [--runs 22000] [--documents 20000]

The large run is synthetic: each document names 25 of five times as many entities as there are documents, a few of
them very often. A correction is timed as `correct(run_id, ...)` in a process that has made one before.
"""

import argparse
import time
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import numpy as np

from namesakes.disambig import correct, corrections
from namesakes.graph import Database, Entity, Observation, Run, RunStore
from namesakes.graph.runs.model import Details, Tie

NAMED = 25
RUNS_A_BATCH = 25


@contextmanager
def timed(what):
    wall, own = time.perf_counter(), time.process_time()
    yield
    print(f"| {what} | {time.perf_counter() - wall:.2f} s | {time.process_time() - own:.2f} s in Python |", flush=True)


def small_run(number):
    observations = [Observation(f"d{at}", f"Person {number} did something.") for at in range(4)]
    entities = [Entity(f"e{at + 1}", "A label", [Tie(f"d{at}"), Tie(f"d{at + 2}")]) for at in range(2)]
    return Run(f"Person {number}", "auto", entities, observations)


def word(number):
    return "".join("bdklmnrstv"[int(digit)] + "a" for digit in str(number)).title()


def archive(documents):
    random, size = np.random.default_rng(0), 5 * documents
    names = [f"Ann {word(number // 2)}" for number in range(size)]
    entities = [Entity(f"e{at}", name, [], name=name, pile=name.lower()) for at, name in enumerate(names, 1)]
    observations = []
    for number in range(documents):
        often = (size ** random.random(NAMED - 5)).astype(int) - 1
        text = ""
        for bearer, at in enumerate(dict.fromkeys([*range(5 * number, 5 * number + 5), *often.tolist()])):
            entities[at].ties.append(Tie(f"d{number}", 0.9, [(len(text), len(text) + len(names[at]))], bearer))
            text += f"{names[at]} spoke about the {word(at % 97).lower()} at some length, as was reported on that day. "
        observations.append(Observation(f"d{number}", text))
    return Run("archive", "auto", entities, observations, details=Details(everyone=True))


def fill(store, runs):
    step = runs // 4
    for first in range(0, 4 * step, step or 1):
        with timed(f"Saving runs {first:,} to {first + step:,}"):
            for start in range(first, first + step, RUNS_A_BATCH):
                store.save(*map(small_run, range(start, start + RUNS_A_BATCH)))


def correct_archive(store, documents):
    run = archive(documents)
    with timed(f"Saving {run.contents}, {sum(len(entity.ties) for entity in run.entities):,} ties"):
        store.save(run)
    id, sizes = run.id, {entity.id: len(entity.ties) for entity in run.entities}
    mentions = {
        entity: [f"{d}@{entity}" for d in run.entity(entity).documents[:3]] for entity in ("e1", "e301", "e303")
    }
    del run
    correct(id, corrections.different, mentions["e303"][:2], database=store.database)
    for what, action, *arguments in [
        ("rename", corrections.rename, "e301", "Somebody"),
        (f"move, among {sizes['e301']} documents", corrections.move, mentions["e301"][0], "e302"),
        ("different", corrections.different, mentions["e301"][1:]),
        ("merge", corrections.merge, ["e301", "e302"]),
        ("forget", corrections.forget, 5),
        (f"split, from {sizes['e1']:,} documents", corrections.split, mentions["e1"][:1]),
    ]:
        with timed(what):
            correct(id, action, *arguments, database=store.database)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=22_000)
    parser.add_argument("--documents", type=int, default=20_000)
    options = parser.parse_args()
    with TemporaryDirectory() as home, Database(home) as database:
        try:
            store = RunStore(database)
            store.save(small_run(0))
            fill(store, options.runs)
            correct_archive(store, options.documents)
        finally:
            database.home.stop()
