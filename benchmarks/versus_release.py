"""Times the installed Namesakes beside another release: python benchmarks/versus_release.py [clustering] [loading]

NAMESAKES_RELEASE is the Python of an environment in which that release is installed.
"""

import json
import os
import sys
from pathlib import Path
from statistics import median

from measuring import SAMPLE, Cost, header, row, run, run_chosen, scratch_home
from waiting import NAME, pages

from namesakes.cli.demo import DEMO_DOCUMENTS, DEMO_WIKI

RELEASE, INSTALLED = (os.environ["NAMESAKES_RELEASE"], "-P"), (sys.executable, "-P")
REPEATS = 3
EXTRACT = """
import pathlib, sys
from namesakes.loader import extract, find_dumps
extract(find_dumps([sys.argv[1]]), pathlib.Path(sys.argv[2]), memory=4 << 30)"""


def command(python: tuple[str, ...], home: Path, *arguments: object) -> Cost:
    return run(*python, "-m", "namesakes.cli", *arguments, home=home)


def clustering() -> None:
    """Without a wiki. The first `cluster` compiles the kernels and starts Neo4j."""

    def seconds(python: tuple[str, ...]) -> dict[str, float]:
        with scratch_home() as home:
            cluster = ("cluster", pages(), "--name", NAME, "--save", "--format", "json")
            [saved] = json.loads(command(python, home, *cluster).output)
            jobs = {
                "`cluster`, 100 pages, saved": cluster,
                "`explain` on that run": ("explain", saved["run"], *saved["entities"][0]["documents"][:2]),
                "`assign` of 12 texts": ("assign", saved["run"], renamed, "--no-save"),
                "`cluster`, 12 texts": ("cluster", DEMO_DOCUMENTS),
            }
            return {job: median(command(python, home, *jobs[job]).seconds for _ in range(REPEATS)) for job in jobs}

    with scratch_home() as folder:
        renamed = folder / "texts.jsonl"
        texts = DEMO_DOCUMENTS.read_text("utf-8")
        renamed.write_text(texts.replace("Michael", NAME.split()[0]).replace("Jordan", NAME.split()[1]), "utf-8")
        compare(seconds(RELEASE), seconds(INSTALLED))


def loading() -> None:
    def seconds(python: tuple[str, ...]) -> dict[str, float]:
        with scratch_home() as work:
            run(*python, "-c", EXTRACT, DEMO_WIKI, work)
        with scratch_home() as work:
            tables = run(*python, "-c", EXTRACT, SAMPLE, work)
        with scratch_home() as home:
            whole = command(python, home, "load", SAMPLE)
        return {"Dump to tables": tables.seconds, "Dump to a running Neo4j with its cache": whole.seconds}

    compare(seconds(RELEASE), seconds(INSTALLED))


def compare(theirs: dict[str, float], ours: dict[str, float]) -> None:
    header("Job", "The release, s", "Now, s", "Ratio")
    for job, seconds in ours.items():
        row(job, theirs[job], seconds, theirs[job] / seconds)


if __name__ == "__main__":
    run_chosen([clustering, loading])
