"""Downloads a wiki's dump into a folder of its own in the cache."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import requests
from filelock import FileLock, Timeout

from ...graph.errors import ConflictError, DownloadError
from ...graph.support.download import FileGoneError, describe, download, has_checksum, http_session
from ...graph.support.files import download_cache, replacing
from ...graph.support.progress import log, task
from .folders import PARTS, check_room, missing_parts
from .offers import Mirror, RemoteFile, parse_date

WIKIMEDIA = "https://dumps.wikimedia.org"
_REFUSALS = (403, 429)


def download_dump(wiki: str, date: str | None, later_needs: Callable[[int], dict[Path, int]]) -> list[Path]:
    """Files come one at a time, over one connection; those already there are checked and kept."""
    day = None if date is None else parse_date(date)
    url = (os.environ.get("NAMESAKES_DUMPS_URL") or WIKIMEDIA).rstrip("/")
    cache = download_cache() / "dumps" / wiki
    begun = {folder.name for folder in cache.glob("*/") if missing_parts(folder)}
    with http_session(os.environ.get("NAMESAKES_CONTACT", "")) as session, _explaining_refusals(session):
        mirror = Mirror(session, url, wiki)
        dumps = mirror.complete_dumps(day, begun)
        while True:
            try:
                offer, files = next(dumps)
            except requests.RequestException as error:
                hint = f" Earlier downloads are in {cache}: load one of its folders." if cache.is_dir() else ""
                raise DownloadError(f"Cannot list the dumps at {url}: {describe(error)}.{hint}") from error
            folder = cache / offer.folder_name
            try:
                _fetch(session, files, folder, later_needs)
                return [folder / file.name for file in files if file.name.endswith(".bz2")]
            except FileGoneError as error:
                log.warning("%s", error)
                mirror.note(error)


@contextmanager
def _explaining_refusals(session: requests.Session) -> Iterator[None]:
    statuses: set[int] = set()
    session.hooks["response"].append(lambda response, **_: statuses.add(response.status_code))
    try:
        yield
    except DownloadError as error:
        if statuses.isdisjoint(_REFUSALS):
            raise
        raise DownloadError(
            f"{error} Wikimedia may refuse a program that does not say who runs it: "
            "set NAMESAKES_CONTACT to your e-mail address or web page."
        ) from error


def _fetch(
    session: requests.Session, files: list[RemoteFile], folder: Path, later_needs: Callable[[int], dict[Path, int]]
) -> None:
    total = sum(file.size for file in files)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder.parent / ".lock", timeout=0):
            have = sum(path.stat().st_size for file in files for path in folder.glob(f"{file.name}*"))
            check_room({folder: total - have, **later_needs(total)})
            log.info("The dump (%.1f GB) is kept in %s.", total / 1e9, folder)
            with replacing(folder / PARTS) as draft:
                draft.write_text(json.dumps([file.name for file in files]), "utf-8")
            with task("Downloading", total, "bytes") as advance:
                for file in files:
                    if has_checksum(folder / file.name, file.algorithm, file.checksum):
                        advance(file.size)
                    else:
                        download(session, file.url, folder / file.name, file.algorithm, file.checksum, advance)
    except Timeout as error:
        raise ConflictError(f"Another command is downloading {folder.parent.name}. Wait for it to end.") from error
