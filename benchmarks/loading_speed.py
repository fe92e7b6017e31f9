"""Loads the sample with the installed Namesakes and with other releases, one after the other.

    python benchmarks/loading_speed.py [FOLDER]...

Each FOLDER holds a checkout named `namesakes`. `versus_peers.py loading` measures against wikipedia2vec.
"""

import json
import sys

from measuring import SAMPLE, header, row, run, scratch_home

from namesakes.cli.demo import DEMO_WIKI

EXTRACT = """
import pathlib, sys
from namesakes.loader import extract, find_dumps
extract(find_dumps([sys.argv[1]]), pathlib.Path(sys.argv[2]), memory=4 << 30)"""


def measure(folder: str | None) -> None:
    python = (*(("env", f"PYTHONPATH={folder}") if folder else ()), sys.executable, "-P")
    # The first load compiles the kernels.
    for dump in (DEMO_WIKI, SAMPLE):
        with scratch_home() as home:
            whole = run(*python, "-m", "namesakes.cli", "load", dump, "--format", "json", home=home)
    with scratch_home() as work:
        tables = run(*python, "-c", EXTRACT, SAMPLE, work)
    stages = json.loads(whole.output)["seconds"].values()
    row(folder or "Installed", tables.seconds, whole.seconds, *stages, round(whole.megabytes))


if __name__ == "__main__":
    header("Code", "To tables, s", "To Neo4j with its cache, s", "Extract, s", "Import, s", "Cache, s", "Peak MB")
    for folder in (None, *sys.argv[1:]):
        measure(folder)
