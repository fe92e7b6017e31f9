"""One Neo4j data folder, and the server process that runs on it."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from ..errors import ServerError
from ..support.files import replacing
from ..support.machine import total_memory
from ..support.progress import task
from . import java

HOST = "127.0.0.1"
_SECONDS_TO_START = 600
_SECONDS_TO_STOP = 120
_PORT_ATTEMPTS = 3
_MARK = "-Dnamesakes.store="
_NOT_STARTED = "Neo4j did not start"

_SETTINGS = f"""\
server.default_listen_address={HOST}
server.http.enabled=false
server.https.enabled=false
server.bolt.telemetry.enabled=false
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
client.allow_telemetry=false
dbms.fleet_manager.enabled=false
server.fleet_discovery.enabled=false
db.query.default_language=CYPHER_5
db.tx_log.rotation.retention_policy=keep_none
db.tx_log.preallocate=false
internal.dbms.bolt.netty_server_shutdown_quiet_period_duration=0s
"""
# Unless told, the importer takes 1 GB for this, beyond its --max-off-heap-memory.
_IMPORTER_PAGE_CACHE = "server.memory.pagecache.size=64m\n"


@dataclass(frozen=True)
class Store:
    folder: Path

    @property
    def _record(self) -> Path:
        return self.folder / "server.json"

    @property
    def scrap_mark(self) -> Path:
        """This file is there while the store is being built, and again once it has been replaced."""
        return self.folder / "scrap"

    def holds_data(self) -> bool:
        return (self.folder / "data").is_dir() and not self.scrap_mark.exists()

    def log_times(self) -> list[tuple[str, int]]:
        """Of the transaction logs, which change with every write, by any client."""
        with suppress(FileNotFoundError), os.scandir(os.path.join(self.folder, "data/transactions/neo4j")) as logs:
            return sorted((log.name, os.stat(log).st_mtime_ns) for log in logs)
        return []

    def create(self) -> None:
        self.folder.mkdir()
        self.scrap_mark.touch()
        java.check_disk("Neo4j cannot be set up", self.folder)
        for name in ("conf", "logs"):
            (self.folder / name).mkdir()
        (self.folder / "conf" / "neo4j.conf").write_text(_SETTINGS + _IMPORTER_PAGE_CACHE, "utf-8")

    def set_password(self, password: str) -> None:
        """Neo4j takes a first password only before its first start."""
        # Arguments in a file stay out of the process list.
        arguments = self.folder / "arguments"
        with replacing(arguments, 0o600) as draft:
            draft.write_text(f"{java.ADMIN} dbms set-initial-password {password}\n", "utf-8")
        try:
            self.administer(
                "Setting Neo4j's password", ["-XX:TieredStopAtLevel=1", "@arguments"], self.folder, "password"
            )
        finally:
            arguments.unlink()

    def administer(self, what: str, arguments: Sequence[str], folder: Path, log_name: str) -> None:
        log_file = self.folder / "logs" / f"{log_name}.log"
        with log_file.open("wb") as output:
            process = java.launch([f"{_MARK}{self.folder}", *arguments], home=self.folder, output=output, folder=folder)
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
            if _store_of(psutil.Process(record["pid"])) == self.folder:
                return record["pid"], record["port"]
        return None

    def start(self, preferred_port: int = 0, memory: int | None = None) -> int:
        """Starts a server within `memory` bytes, and returns its port. The caller keeps others from doing the same."""
        self.stop()
        java.check_disk(_NOT_STARTED, self.folder)
        log_file = self.folder / "logs" / "console.log"
        for _ in range(_PORT_ATTEMPTS):
            port = _free_port(preferred_port)
            with task("Starting Neo4j"):
                if self._serve(port, log_file, memory or usual_memory()):
                    return port
            if b"already in use" not in log_file.read_bytes():
                break
            preferred_port = 0
        raise java.failure(_NOT_STARTED, log_file)

    def stop(self, *, at_once: bool = False) -> bool:
        """Ends every Java process on this store, those left by a killed command too. Says if there was one."""
        self._record.unlink(missing_ok=True)
        processes = [process for process in psutil.process_iter() if self._owns(process)]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                if not at_once and _ask_to_end(process):
                    _await_end(process)
                process.kill()
                _await_end(process)
        return bool(processes)

    def delete(self) -> None:
        self.stop(at_once=True)
        # The data goes before the mark does, so that a half-deleted store never passes for a whole one.
        shutil.rmtree(self.folder / "data", ignore_errors=True)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _owns(self, process: psutil.Process) -> bool:
        """Also a process that was started on this store before the home was moved; not one on a copy of it."""
        folder = _store_of(process)
        if folder is None or folder.name != self.folder.name:
            return False
        return folder == self.folder or not os.path.exists(folder / "conf")

    def _serve(self, port: int, log_file: Path, memory: int) -> bool:
        heap, off_heap = java.share_out(memory, most_heap=4096)
        (self.folder / "conf" / "neo4j.conf").write_text(
            f"{_SETTINGS}server.bolt.listen_address={HOST}:{port}\n"
            f"server.bolt.advertised_address={HOST}:{port}\n"
            f"server.memory.pagecache.size={off_heap}m\n",
            "utf-8",
        )
        arguments = [
            f"{_MARK}{self.folder}",
            f"-Xmx{heap}m",
            java.SERVER,
            f"--home-dir={self.folder}",
            f"--config-dir={self.folder / 'conf'}",
            "--console-mode",
        ]
        with log_file.open("wb") as output:
            process = java.launch(arguments, home=self.folder, output=output, folder=self.folder, detached=True)
        deadline = time.monotonic() + _SECONDS_TO_START
        try:
            while b"Started." not in log_file.read_bytes():
                if process.poll() is not None:
                    return False
                java.check_disk(_NOT_STARTED, self.folder)
                if time.monotonic() > deadline:
                    raise ServerError(f"{_NOT_STARTED} in {_SECONDS_TO_START} s (see {log_file}).")
                time.sleep(0.05)
        except BaseException:
            process.kill()
            raise
        with replacing(self._record) as draft:
            draft.write_text(json.dumps({"pid": process.pid, "port": port}), "utf-8")
        return True


def usual_memory() -> int:
    return int(total_memory() * 0.4)


def _store_of(process: psutil.Process) -> Path | None:
    with suppress(psutil.Error):
        return next((Path(word.removeprefix(_MARK)) for word in process.cmdline() if word.startswith(_MARK)), None)
    return None


def _ask_to_end(process: psutil.Process) -> bool:
    """On Windows `terminate` is a kill. Only the server has a console of its own there."""
    if sys.platform == "win32":
        interrupt = [sys.executable, "-I", str(Path(__file__).with_name("interrupt.py")), str(process.pid)]
        return java.SERVER in process.cmdline() and subprocess.run(interrupt).returncode == 0
    process.terminate()
    return True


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
