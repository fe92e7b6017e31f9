"""Finds a wiki's dump among Wikimedia's content exports and its older dumps, and downloads it."""

import datetime
import os
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import requests
from filelock import FileLock, Timeout

from ...graph.errors import ConflictError, DownloadError, InputError, LimitError
from ...graph.support.download import TIMEOUT, describe, download, has_checksum, http_session
from ...graph.support.files import download_cache
from ...graph.support.progress import log, task

WIKIMEDIA = "https://dumps.wikimedia.org"

# A name from the server becomes a path here, so it may hold no separator.
_DUMP_NAME = re.compile(r"\w[\w-]*\.xml(-p\d+p\d+)?\.bz2", re.ASCII)


@dataclass(frozen=True)
class _File:
    url: str
    size: int
    algorithm: str
    checksum: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


def download_dump(wiki: str, date: str | None) -> list[Path]:
    """One file at a time, over one connection. Files already in the cache are checked and kept."""
    day = None if date is None else _parse_date(date)
    mirror = (os.environ.get("NAMESAKES_DUMPS_URL") or WIKIMEDIA).rstrip("/")
    cache = download_cache() / "dumps" / wiki
    with http_session(os.environ.get("NAMESAKES_CONTACT", "")) as session:
        try:
            day, files = _newest_complete(session, mirror, wiki, day)
        except requests.RequestException as error:
            hint = f" Earlier downloads are in {cache}: load one of its folders." if cache.is_dir() else ""
            raise DownloadError(f"Cannot list the dumps at {mirror}: {describe(error)}.{hint}") from error
        folder = cache / day.isoformat()
        folder.mkdir(parents=True, exist_ok=True)
        log.info("The %s dump of %s is kept in %s.", wiki, day, folder)
        try:
            with FileLock(cache / ".lock", timeout=0):
                _fetch(session, files, folder)
        except Timeout as error:
            raise ConflictError(f"Another command is downloading {wiki}. Wait for it to end.") from error
    return [folder / file.name for file in files]


def _parse_date(date: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(date.strip())
    except ValueError as error:
        raise InputError(f"{date!r} is not a date such as 2026-10-01 or 20261001.") from error


def _get(session: requests.Session, url: str) -> requests.Response | None:
    response = session.get(url, timeout=TIMEOUT)
    if response.status_code == requests.codes.not_found:
        return None
    response.raise_for_status()
    return response


def _newest_complete(
    session: requests.Session, mirror: str, wiki: str, wanted: datetime.date | None
) -> tuple[datetime.date, list[_File]]:
    runs: list[tuple[datetime.date, Callable[[], list[_File]]]] = []
    # On the same day the older kind comes first: it leaves out talk and user pages, so it is smaller.
    for url, files_of in [
        (f"{mirror}/{wiki}", _articles_dump),
        (f"{mirror}/other/mediawiki_content_current/{wiki}", _content_export),
    ]:
        listing = _get(session, f"{url}/")
        for name in re.findall(r'href="[^"]*?(\d{4}-?\d\d-?\d\d)/?"', listing.text if listing else ""):
            runs.append((_parse_date(name), partial(files_of, session, f"{url}/{name}")))
    if not runs:
        raise DownloadError(f"{mirror} has no dumps of {wiki}. A wiki's name looks like enwiki or simplewiki.")
    for day, list_files in sorted(runs, key=lambda run: run[0], reverse=True):
        if wanted in (None, day) and (files := list_files()):
            return day, files
    days = ", ".join(sorted({str(day) for day, _ in runs}))
    which = f"{wiki} of {wanted}" if wanted else wiki
    raise DownloadError(f"{mirror} has no complete dump of {which}. It lists these dates: {days}.")


def _articles_dump(session: requests.Session, url: str) -> list[_File]:
    """No files until the job is done."""
    status = _get(session, f"{url}/dumpstatus.json")
    try:
        job = status.json()["jobs"].get("articlesmultistreamdump", {}) if status else {}
        return [
            _File(f"{url}/{name}", int(file["size"]), "sha1", file["sha1"])
            for name, file in sorted(job["files"].items() if job.get("status") == "done" else [])
            if _DUMP_NAME.fullmatch(name)
        ]
    except (ValueError, KeyError, TypeError) as error:
        raise DownloadError(f"{url}/dumpstatus.json is not a dump's status file.") from error


def _content_export(session: requests.Session, url: str) -> list[_File]:
    """No files until their checksums are published."""
    url += "/xml/bzip2"
    sums = _get(session, f"{url}/SHA256SUMS")
    files = []
    for checksum, path in re.findall(r"(?m)^([0-9a-f]{64}) +\*?(\S+)", sums.text if sums else ""):
        name = path.removeprefix("./")
        if not _DUMP_NAME.fullmatch(name):
            raise DownloadError(f"{url}/SHA256SUMS lists {name!r}, which is not a dump's name.")
        head = session.head(f"{url}/{name}", timeout=TIMEOUT, allow_redirects=True)
        head.raise_for_status()
        files.append(_File(f"{url}/{name}", int(head.headers.get("Content-Length", 0)), "sha256", checksum))
    return files


def _fetch(session: requests.Session, files: list[_File], folder: Path) -> None:
    total = sum(file.size for file in files)
    have = sum(path.stat().st_size for file in files for path in folder.glob(f"{file.name}*"))
    if total - have > shutil.disk_usage(folder).free:
        raise LimitError(
            f"The download needs {(total - have) / 1e9:.1f} GB, more than is free in {folder}. "
            "Free some, or set NAMESAKES_CACHE to another disk."
        )
    with task("Downloading", total, "bytes") as advance:
        for file in files:
            if has_checksum(folder / file.name, file.algorithm, file.checksum):
                advance(file.size)
            else:
                download(session, file.url, folder / file.name, file.algorithm, file.checksum, advance)
