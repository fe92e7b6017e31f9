"""`namesakes serve` as a real process, for the service's tests."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx

PATIENCE = 120


class Served(httpx.Client):
    """Signed in, if the service printed its token."""

    def __init__(self, address, token, process):
        headers = {"authorization": f"Bearer {token}"} if token else {}
        super().__init__(base_url=f"{address}api/", headers=headers, timeout=PATIENCE, trust_env=False)
        self.address, self.token, self.process = address, token, process

    def ask(self, path, **query):
        return succeeded(self.get(path, params=query))

    def send_json(self, path, **body):
        return succeeded(self.post(path, json=body))

    def job_when(self, job, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition(job):
            assert time.monotonic() < deadline, job
            time.sleep(0.03)
            job = self.ask(f"jobs/{job['id']}")
        return job

    def ended(self, job):
        return self.job_when(job, lambda job: job["status"] in ("done", "failed", "cancelled"))

    def clustered(self, **body):
        """The id of the run."""
        job = self.ended(self.send_json("cluster", **body))
        assert job["status"] == "done", job
        return job["runs"][0]["id"]


def succeeded(response):
    assert response.is_success, response.text
    return response.json()


def refused(response, status):
    """The error, which must have the one shape."""
    assert response.status_code == status, response.text
    assert list(response.json()) == ["error"]
    assert set(response.json()["error"]) == {"code", "message", "suggestions"}
    return response.json()["error"]


@contextmanager
def serving(folder, **environment):
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(("NEO4J_", "NAMESAKES_TOKEN"))}
    log = folder / "serve.log"
    with log.open("wb") as output:
        command = [sys.executable, "-m", "namesakes.cli", "serve", "--port", "0"]
        process = subprocess.Popen(command, env=inherited | environment, stderr=output)
    try:
        while not (found := re.search(r"(http://\S+/)(?:#token=(\S+))? ", log.read_text())):
            assert process.poll() is None, log.read_text()
            time.sleep(0.05)
        with Served(*found.groups(), process) as served:
            yield served
    finally:
        process.terminate()
        process.wait()
    assert "Traceback" not in log.read_text()
