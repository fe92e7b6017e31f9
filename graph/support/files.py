"""Where Namesakes keeps files, and how it writes them whole or not at all."""

import os
import secrets
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs


def default_home() -> Path:
    return Path(os.environ.get("NAMESAKES_HOME") or platformdirs.user_data_dir("namesakes")).expanduser()


def download_cache() -> Path:
    """Downloads that every home shares."""
    # With an author's folder, Windows would make this the default home's own `cache`.
    usual = platformdirs.user_cache_dir("namesakes", appauthor=False)
    return Path(os.environ.get("NAMESAKES_CACHE") or usual).expanduser()


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Yields a file to fill, which takes the place of `path` only if the block succeeds.

    Nobody may read it who could not read the file that it replaces, or whom `mode` keeps out.
    """
    path = path.resolve()
    old = path.stat() if path.exists() else None
    draft = path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.part")
    try:
        draft.touch(0o600 if old else mode)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        if old:
            _take_over_access(draft, old, mode | 0o111)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _take_over_access(draft: Path, old: os.stat_result, allowed: int) -> None:
    if sys.platform != "win32":
        try:
            os.chown(draft, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
        except OSError:
            allowed &= ~stat.S_IRWXG
        # Some mounted file systems have no modes.
        with suppress(OSError):
            draft.chmod(old.st_mode & allowed)
