"""One Neo4j data folder, and the server process that runs on it."""

import json
import shutil
import socket
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from ..errors import ServerError
from ..support.files import replacing
from ..support.progress import task
from . import java

HOST = "127.0.0.1"
_SECONDS_TO_START = 600
_SECONDS_TO_STOP = 120
_PORT_ATTEMPTS = 3

_SETTINGS = f"""\
server.default_listen_address={HOST}
server.http.enabled=false
server.https.enabled=false
server.bolt.telemetry.enabled=false
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
client.allow_telemetry=false
db.tx_log.rotation.retention_policy=keep_none
db.tx_log.preallocate=false
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
"""
# Unless told, the importer takes 1 GB for this, beyond its --max-off-heap-memory.
_IMPORTER_PAGE_CACHE = "server.memory.pagecache.size=64m\n"


@dataclass(frozen=True)
class Store:
    folder: Path

    @property
    def _record(self) -> Path:
        return self.folder / "server.json"

    def create(self, password: str) -> None:
        """Neo4j takes a first password only before its first start."""
        for name in ("conf", "logs"):
            (self.folder / name).mkdir(parents=True, exist_ok=True)
        (self.folder / "conf" / "neo4j.conf").write_text(_SETTINGS + _IMPORTER_PAGE_CACHE, "utf-8")
        # Arguments in a file stay out of the process list.
        arguments = self.folder / "arguments"
        with replacing(arguments, 0o600) as draft:
            draft.write_text(f"{java.ADMIN} dbms set-initial-password {password}\n", "utf-8")
        try:
            self.administer("Setting Neo4j's password", ["-XX:TieredStopAtLevel=1", "@arguments"], self.folder)
        finally:
            arguments.unlink()

    def administer(self, what: str, arguments: Sequence[str], folder: Path) -> None:
        log_file = self.folder / "logs" / "admin.log"
        with log_file.open("wb") as output:
            marker = f"-Dnamesakes.store={self.folder}"
            process = java.launch([marker, *arguments], home=self.folder, output=output, folder=folder)
        try:
            if process.wait():
                raise java.failure(f"{what} failed", log_file)
        finally:
            process.kill()
            process.wait()

    def running(self) -> tuple[int, int] | None:
        """The process id and port of its server, if that is up and ready."""
        with suppress(OSError, ValueError, psutil.Error):
            record = json.loads(self._record.read_bytes())
            if self._owns(psutil.Process(record["pid"])):
                return record["pid"], record["port"]
        return None

    def start(self, preferred_port: int = 0, memory: int | None = None) -> int:
        """Starts a server within `memory` bytes, and returns its port. The caller keeps others from doing the same."""
        self.stop()
        log_file = self.folder / "logs" / "console.log"
        for _ in range(_PORT_ATTEMPTS):
            port = _free_port(preferred_port)
            with task("Starting Neo4j"):
                if self._serve(port, log_file, memory or usual_memory()):
                    return port
            if b"already in use" not in log_file.read_bytes():
                break
            preferred_port = 0
        raise java.failure("Neo4j did not start", log_file)

    def stop(self, *, at_once: bool = False) -> bool:
        """Ends every Java process on this store, those left by a killed command too. Says if there was one."""
        self._record.unlink(missing_ok=True)
        processes = [process for process in psutil.process_iter() if self._owns(process)]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                if not at_once:
                    process.terminate()
                    _await_end(process)
                process.kill()
                _await_end(process)
        return bool(processes)

    def delete(self) -> None:
        self.stop(at_once=True)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _owns(self, process: psutil.Process) -> bool:
        try:
            return f"-Dnamesakes.store={self.folder}" in process.cmdline()
        except psutil.Error:
            return False

    def _serve(self, port: int, log_file: Path, memory: int) -> bool:
        heap, off_heap = java.share_out(memory, most_heap=4096)
        (self.folder / "conf" / "neo4j.conf").write_text(
            f"{_SETTINGS}server.bolt.listen_address={HOST}:{port}\n"
            f"server.bolt.advertised_address={HOST}:{port}\n"
            f"server.memory.pagecache.size={off_heap}m\n",
            "utf-8",
        )
        arguments = [
            f"-Dnamesakes.store={self.folder}",
            f"-Xmx{heap}m",
            java.SERVER,
            f"--home-dir={self.folder}",
            f"--config-dir={self.folder / 'conf'}",
            "--console-mode",
        ]
        with log_file.open("wb") as output:
            process = java.launch(arguments, home=self.folder, output=output, folder=self.folder, detached=True)
        deadline = time.monotonic() + _SECONDS_TO_START
        while b"Started." not in log_file.read_bytes():
            if process.poll() is not None:
                return False
            if time.monotonic() > deadline:
                process.kill()
                raise ServerError(f"Neo4j did not start in {_SECONDS_TO_START} s (see {log_file}).")
            time.sleep(0.05)
        with replacing(self._record) as draft:
            draft.write_text(json.dumps({"pid": process.pid, "port": port}), "utf-8")
        return True


def usual_memory() -> int:
    return int(psutil.virtual_memory().total * 0.4)


def _await_end(process: psutil.Process) -> None:
    # Not `wait`: a process that its parent has not reaped stays in the list as a zombie.
    deadline = time.monotonic() + _SECONDS_TO_STOP
    while time.monotonic() < deadline and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1):
        time.sleep(0.05)


def _free_port(preferred: int) -> int:
    try:
        with socket.create_server((HOST, preferred)) as listener:
            return int(listener.getsockname()[1])
    except OSError:
        if not preferred:
            raise
        return _free_port(0)
