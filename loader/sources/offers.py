"""Chooses a wiki's dump among Wikimedia's dumps of articles and its content exports."""

import datetime
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import requests

from ...graph.errors import DownloadError, InputError
from ...graph.support.download import GONE, TIMEOUT, describe

# A name from the server becomes a path here, so it may hold no separator.
_DUMP_NAME = re.compile(r"\w[\w-]*(\.xml(-p\d+p\d+)?\.bz2|-page_props\.sql\.gz)", re.ASCII)
# Both kinds come monthly, on days of their own.
_AS_GOOD_AS_NEW = datetime.timedelta(days=45)


class RemoteFile(NamedTuple):
    url: str
    size: int
    algorithm: str
    checksum: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


@dataclass(frozen=True)
class Offer:
    day: datetime.date
    is_export: bool
    """An export has the talk and user pages too, which makes it nearly twice the size."""
    list_files: Callable[[], list[RemoteFile]]
    """Empty until the dump is complete."""

    @property
    def folder_name(self) -> str:
        return f"{self.day}-export" if self.is_export else str(self.day)


class Mirror:
    """A fault in one listing or one dump does not hide the others. It is named if nothing can be had."""

    def __init__(self, session: requests.Session, url: str, wiki: str) -> None:
        self._session, self._url, self._wiki = session, url, wiki
        self._faults: list[str] = []

    def complete_dumps(self, wanted: datetime.date | None, begun: set[str]) -> Iterator[tuple[Offer, list[RemoteFile]]]:
        """The best first: one whose folder is `begun`, then the newest, but the smaller kind if it is recent.

        Raises when there are no more.
        """
        offers = self._offers()
        for offer in sorted(offers, key=partial(_merit, begun), reverse=True):
            if wanted in (None, offer.day) and (files := self._tolerating(offer.list_files)):
                yield offer, files
        faults = "".join(f" {fault}" for fault in self._faults[:3])
        if not offers:
            advice = faults or " A wiki's name looks like enwiki or simplewiki."
            raise DownloadError(f"{self._url} lists no dumps of {self._wiki}.{advice}")
        days = ", ".join(sorted({str(offer.day) for offer in offers}))
        which = f"{self._wiki} of {wanted}" if wanted else self._wiki
        raise DownloadError(f"{self._url} has no complete dump of {which}. It lists these dates: {days}.{faults}")

    def note(self, fault: Exception) -> None:
        self._faults.append(str(fault))

    def _offers(self) -> list[Offer]:
        def listed(url: str, is_export: bool) -> list[Offer]:
            files_of = self._content_export if is_export else self._articles_dump
            names = re.findall(r'href="[^"]*?(\d{4}-?[01]\d-?[0-3]\d)/?"', self._text(f"{url}/"))
            return [Offer(parse_date(name), is_export, partial(files_of, f"{url}/{name}")) for name in set(names)]

        places = {f"{self._url}/{self._wiki}": False, f"{self._url}/other/mediawiki_content_current/{self._wiki}": True}
        return [offer for place in places.items() for offer in self._tolerating(partial(listed, *place))]

    def _tolerating[Found](self, look_up: Callable[[], list[Found]]) -> list[Found]:
        try:
            return look_up()
        except requests.HTTPError as error:
            self._faults.append(f"For {error.response.url if error.response is not None else 'it'}, {describe(error)}.")
        except DownloadError as error:
            self.note(error)
        return []

    def _text(self, url: str) -> str:
        response = self._session.get(url, timeout=TIMEOUT)
        if response.status_code in GONE:
            return ""
        response.raise_for_status()
        return response.text

    def _articles_dump(self, url: str) -> list[RemoteFile]:
        """With the table of page properties, which holds the Wikidata ids, if that is done too."""
        status = self._text(f"{url}/dumpstatus.json")
        try:
            jobs = json.loads(status)["jobs"] if status else {}
            pages = _files_of(jobs.get("articlesmultistreamdump", {}), url)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise DownloadError(f"{url}/dumpstatus.json does not list the files with their checksums.") from error
        with suppress(KeyError):
            return pages and pages + _files_of(jobs["pagepropstable"], url)
        return pages

    def _content_export(self, url: str) -> list[RemoteFile]:
        url += "/xml/bzip2"
        files = []
        for checksum, path in re.findall(r"(?m)^([0-9a-f]{64}) +\*?(\S+)", self._text(f"{url}/SHA256SUMS")):
            name = path.removeprefix("./")
            if not _DUMP_NAME.fullmatch(name):
                raise DownloadError(f"{url}/SHA256SUMS lists {name!r}, which is not a dump's name.")
            head = self._session.head(f"{url}/{name}", timeout=TIMEOUT, allow_redirects=True)
            head.raise_for_status()
            files.append(RemoteFile(f"{url}/{name}", int(head.headers.get("Content-Length", 0)), "sha256", checksum))
        return files


def parse_date(date: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(date.strip())
    except ValueError as error:
        raise InputError(f"{date!r} is not a date such as 2026-10-01 or 20261001.") from error


def _merit(begun: set[str], offer: Offer) -> tuple[bool, datetime.date]:
    return offer.folder_name in begun, offer.day if offer.is_export else offer.day + _AS_GOOD_AS_NEW


def _files_of(job: dict[str, Any], url: str) -> list[RemoteFile]:
    return [
        RemoteFile(f"{url}/{name}", int(file["size"]), "sha1", file["sha1"])
        for name, file in sorted(job["files"].items() if job.get("status") == "done" else [])
        if _DUMP_NAME.fullmatch(name)
    ]
