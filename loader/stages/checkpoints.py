"""Remembers which stages of an extraction have finished, so that an interrupted one can go on."""

import json
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from ...graph.support.files import replacing

FORMAT_VERSION = 2
_RECORD = "finished.json"


class Stages:
    """Each stage fills a folder of its own, and last of all writes a record there."""

    def __init__(self, folder: Path, dumps: Sequence[Path]) -> None:
        self._folder = folder
        self._inputs = [[str(dump), dump.stat().st_size, dump.stat().st_mtime_ns] for dump in dumps]
        self.keep_only(*(stage.name for stage in folder.glob("*") if self.is_finished(stage.name)))

    def path(self, stage: str) -> Path:
        return self._folder / stage

    def is_finished(self, stage: str) -> bool:
        return self._record(self.path(stage)) is not None

    def run(self, stage: str, work: Callable[[Path], dict[str, int]]) -> dict[str, int]:
        """What `work` returned, now or before the interruption."""
        folder = self.path(stage)
        if (result := self._record(folder)) is not None:
            return result
        self.discard(stage)
        folder.mkdir(parents=True)
        result = work(folder)
        record = json.dumps({"stamp": self._stamp(folder), "result": result})
        with replacing(folder / _RECORD) as draft:
            draft.write_text(record, encoding="utf-8")
        return result

    def discard(self, stage: str) -> None:
        (self.path(stage) / _RECORD).unlink(missing_ok=True)
        shutil.rmtree(self.path(stage), ignore_errors=True)

    def keep_only(self, *stages: str) -> None:
        for stage in {path.name for path in self._folder.glob("*")} - set(stages):
            self.discard(stage)

    def _stamp(self, folder: Path) -> list[object]:
        sizes = {file.name: file.stat().st_size for file in folder.glob("*.parquet")}
        return [FORMAT_VERSION, self._inputs, sizes]

    def _record(self, folder: Path) -> dict[str, int] | None:
        try:
            record = json.loads((folder / _RECORD).read_bytes())
        except FileNotFoundError, ValueError:
            return None
        return dict(record["result"]) if record["stamp"] == self._stamp(folder) else None
