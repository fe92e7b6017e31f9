"""Wall time and peak memory of commands, and the scratch homes and data that the benchmarks share."""

import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from namesakes.graph import Database
from namesakes.graph.support.files import download_cache

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
SAMPLE = DATA / "enwiki-sample"
SCRATCH = download_cache() / "benchmarks"
NAMESAKES = [sys.executable, "-m", "namesakes.cli"]
_SECONDS_BETWEEN_SAMPLES = 0.2


@dataclass
class Cost:
    seconds: float
    megabytes: float = 0
    """The peak of resident memory, summed over the process and its descendants."""
    output: str = ""

    def __add__(self, later: Cost) -> Cost:
        return Cost(self.seconds + later.seconds, max(self.megabytes, later.megabytes))


def run(*command: object, home: Path | None = None) -> Cost:
    environment = {key: value for key, value in os.environ.items() if not key.startswith("NEO4J_")}
    environment["NAMESAKES_HOME"] = str(home or SCRATCH / "no-wiki")
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        started = time.perf_counter()
        process = psutil.Popen(list(map(str, command)), env=environment, stdout=out, stderr=err)
        peak = 0
        while not _ended(process):
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
        seconds = time.perf_counter() - started
        out.seek(0)
        err.seek(0)
        if process.returncode:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{err.read().decode()[-3000:]}")
        return Cost(seconds, peak / 1e6, out.read().decode())


def _ended(process: psutil.Popen) -> bool:
    deadline = time.perf_counter() + _SECONDS_BETWEEN_SAMPLES
    while process.poll() is None and time.perf_counter() < deadline:
        time.sleep(0.004)
    return process.poll() is not None


def namesakes(*arguments: object, home: Path | None = None) -> Cost:
    return run(*NAMESAKES, *arguments, home=home)


def timed(work: Callable[[], object], repeats: int = 1) -> Cost:
    """The median of some calls in this process."""
    spent = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        spent.append(time.perf_counter() - started)
    return Cost(sorted(spent)[repeats // 2])


def sample_home() -> Path:
    """A home with the sample wiki, whose server is up."""
    home = SCRATCH / "sample"
    state = Database(home).home.state()
    if not (state and state.has_network):
        namesakes("load", SAMPLE, home=home)
    namesakes("db", "start", home=home)
    return home


@contextmanager
def scratch_home() -> Iterator[Path]:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
        try:
            yield Path(folder)
        finally:
            Database(folder).home.stop()


def web_pages() -> Path:
    """The raw pages of weps1-train, a folder for each name."""
    if not (SCRATCH / "weps1-train").exists():
        with tarfile.open(DATA / "weps" / "weps1-train.tar.xz") as archive:
            archive.extractall(SCRATCH, filter="data")
    return SCRATCH / "weps1-train" / "web_pages"


def row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:,.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def run_chosen(jobs: Sequence[Callable[[], None]]) -> None:
    """The jobs named on the command line, or all."""
    by_name = {job.__name__: job for job in jobs}
    if unknown := set(sys.argv[1:]) - set(by_name):
        raise SystemExit(f"Unknown: {', '.join(unknown)}. Choose from {', '.join(by_name)}.")
    try:
        for name in sys.argv[1:] or by_name:
            by_name[name]()
    finally:
        Database(SCRATCH / "sample").home.stop()


def install_into(environment: Path, requirements: Path) -> None:
    if not (environment / "installed").exists():
        subprocess.run([sys.executable, "-m", "uv", "venv", "--quiet", "--allow-existing", environment], check=True)
        install = ["pip", "install", "--quiet", "--python", environment, "-r", requirements]
        subprocess.run([sys.executable, "-m", "uv", *install], check=True)
        (environment / "installed").touch()
