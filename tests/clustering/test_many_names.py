import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from own_methods import FirstWord, SlowWs

from namesakes.disambig import Document, SomeNamesFailedError, cluster, iter_cluster
from namesakes.graph import RunStore
from namesakes.loader import load


def groups(runs):
    return [(run.name, [(entity.label, entity.documents) for entity in run.entities]) for run in runs]


def piles(names, size=60):
    return [Document(str(at), f"word{at % 3} and more", name) for at in range(size) for name in names]


@pytest.mark.parametrize(("workers", "bad"), [(1, ["raises"]), (2, ["raises", "crashes"])])
def test_one_bad_name_does_not_lose_the_others(workers, bad):
    good = [f"name {number}" for number in range(8)]
    with pytest.raises(SomeNamesFailedError) as error:
        cluster(piles([*good[:3], *bad, *good[3:]]), method=FirstWord(), workers=workers)
    assert [failure.name for failure in error.value.failures] == bad
    assert groups(error.value.runs) == groups(cluster(piles(good), method=FirstWord(), workers=1))


def test_dask_gives_the_local_result_though_a_worker_is_killed(existing, demo_documents, tmp_path):
    from distributed import Client

    from namesakes.cli.demo import DEMO_WIKI

    load(DEMO_WIKI, existing)
    documents = [
        replace(document, name=f"Name {number}") for number in range(120) for document in demo_documents[number % 5 :]
    ]
    local = cluster(documents, method="ws", workers=1, save=False)
    address_file = tmp_path / "scheduler.json"
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1]), "NAMESAKES_HOME": str(tmp_path / "far")}

    def start(role, *arguments):
        common = ["--scheduler-file", address_file, "--host", "127.0.0.1", "--no-dashboard"]
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *common, "--dashboard-address", "127.0.0.1:0"]
        return subprocess.Popen([*command, *arguments], env=environment, stderr=subprocess.DEVNULL)

    processes = [start("scheduler", "--port", "0"), *(start("worker", "--no-nanny", "--nthreads", "1") for _ in "ab")]
    try:
        with Client(scheduler_file=str(address_file), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            runs = []
            for run in iter_cluster(documents, method=SlowWs(), scheduler=client.scheduler.address):
                runs.append(run)
                if len(runs) == 20:
                    processes[1].kill()
            assert len(client.nthreads()) == 1
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert groups(runs) == groups(local)
    assert sorted(summary.id for summary in RunStore().summaries()) == sorted(run.id for run in runs)
