"""Polite downloads that resume, and that keep a file only if its checksum is right."""

import hashlib
from importlib.metadata import version
from pathlib import Path
from string import punctuation
from urllib.parse import quote

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from ..errors import DownloadError
from .progress import Advance

TIMEOUT = (15, 120)
GONE = (404, 410)
_FRUITLESS_ATTEMPTS = 3
_CHUNK = 1 << 16


class FileGoneError(DownloadError):
    """The server does not have the file."""


def http_session(contact: str = "") -> requests.Session:
    """Backs off on 429 and server errors, for as long as `Retry-After` asks."""
    session = requests.Session()
    # A header holds only ASCII, on one line.
    contact = quote(" ".join(contact.split()), safe=f" {punctuation}", errors="replace")
    session.headers["User-Agent"] = f"Namesakes/{version('namesakes')} ({contact or 'name disambiguation tool'})"
    retry = Retry(
        total=6, connect=1, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504), raise_on_status=False
    )
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session


def has_checksum(path: Path, algorithm: str, checksum: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest() == checksum.lower()


def download(session: requests.Session, url: str, path: Path, algorithm: str, checksum: str, advance: Advance) -> None:
    """`advance` is given byte counts. The caller keeps other processes away from `path`."""
    partial = path.with_name(path.name + ".part")
    partial.touch()
    advance(partial.stat().st_size)
    fruitless = 0
    while True:
        before = partial.stat().st_size
        try:
            _fetch_rest(session, url, partial, advance)
            break
        except requests.RequestException as error:
            fruitless = 0 if partial.stat().st_size > before else fruitless + 1
            if fruitless == _FRUITLESS_ATTEMPTS or isinstance(error, requests.HTTPError):
                gone = error.response is not None and error.response.status_code in GONE
                raise (FileGoneError if gone else DownloadError)(
                    f"Cannot download {url}: {describe(error)}."
                ) from error
    if not has_checksum(partial, algorithm, checksum):
        partial.unlink()
        raise DownloadError(f"{url} does not match its checksum, and was deleted. Try again.")
    partial.replace(path)


def describe(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    return f"the server cannot be reached ({type(error).__name__})"


def _fetch_rest(session: requests.Session, url: str, partial: Path, advance: Advance) -> None:
    have = partial.stat().st_size
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    with session.get(url, headers=headers, stream=True, timeout=TIMEOUT) as response:
        if response.status_code == requests.codes.range_not_satisfiable:
            return
        response.raise_for_status()
        resumed = response.status_code == requests.codes.partial_content
        advance(0 if resumed else -have)
        with partial.open("ab" if resumed else "wb") as file:
            for chunk in response.iter_content(_CHUNK):
                advance(file.write(chunk))
