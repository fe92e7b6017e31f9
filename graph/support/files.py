"""Where Namesakes keeps files, and how it writes them whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs


def default_home() -> Path:
    return Path(os.environ.get("NAMESAKES_HOME") or platformdirs.user_data_dir("namesakes")).expanduser()


def download_cache() -> Path:
    """Downloads that every home shares."""
    return Path(os.environ.get("NAMESAKES_CACHE") or platformdirs.user_cache_dir("namesakes")).expanduser()


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Yields a file to fill, which takes the place of `path` only if the block succeeds."""
    path = path.resolve()
    draft = path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.part")
    try:
        draft.touch(mode)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
