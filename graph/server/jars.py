"""Neo4j's jars. Neo4j is GPL-3.0, so it is downloaded on first use and never bundled."""

import os
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from ..errors import DownloadError
from ..support.download import download, has_checksum, http_session
from ..support.files import download_cache
from ..support.progress import log, task

NEO4J_VERSION = "2026.10.2"
_CONNECTIONS = 8


class Jar(NamedTuple):
    location: str
    """Its path in a Maven repository."""
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.location.rpartition("/")[2]


def listed_jars() -> list[Jar]:
    lines = files("namesakes.graph").joinpath("data/jars.tsv").read_text("utf-8").splitlines()
    return [Jar(location, int(size), sha256) for location, size, sha256 in map(str.split, lines)]


def jar_folder() -> Path:
    return download_cache().resolve() / f"neo4j-{NEO4J_VERSION}"


def ensure_jars() -> Path:
    """The folder of jars, each checked against its committed hash and fetched if missing or damaged."""
    folder = jar_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "download.lock"):
        missing = [jar for jar in listed_jars() if not has_checksum(folder / jar.name, "sha256", jar.sha256)]
        if missing:
            _fetch(missing, folder)
    return folder


def _fetch(jars: list[Jar], folder: Path) -> None:
    from jgo.constants import MAVEN_CENTRAL_URL

    repository = (os.environ.get("NAMESAKES_MAVEN_URL") or MAVEN_CENTRAL_URL).rstrip("/")
    size = sum(jar.size for jar in jars)
    log.info("Downloading Neo4j Community %s (%.0f MB) to %s", NEO4J_VERSION, size / 1e6, folder)
    with task("Downloading Neo4j", size, "bytes") as advance, http_session() as session:

        def fetch(jar: Jar) -> None:
            download(session, f"{repository}/{jar.location}", folder / jar.name, "sha256", jar.sha256, advance)

        try:
            with ThreadPoolExecutor(_CONNECTIONS) as pool:
                list(pool.map(fetch, jars))
        except DownloadError as error:
            raise DownloadError(
                f"{error} Neo4j is downloaded once, on first use. Connect and try again, set "
                f"NAMESAKES_MAVEN_URL to a Maven mirror, copy {folder} from another machine, "
                "or set NEO4J_URI to use a server that you already have."
            ) from error
