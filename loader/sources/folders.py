"""Whether a folder holds all of a download, and whether its disk has room."""

import json
import shutil
from pathlib import Path

from ...graph.errors import InputError, LimitError

PARTS = "parts.json"
"""A download first writes the names of its files here."""


def missing_parts(folder: Path) -> list[str]:
    try:
        return [name for name in json.loads((folder / PARTS).read_bytes()) if not (folder / name).is_file()]
    except FileNotFoundError:
        return []
    except (ValueError, TypeError) as error:
        raise InputError(f"{folder / PARTS} is damaged. Delete it.") from error


def check_room(needs: dict[Path, int]) -> None:
    """Bytes by existing folder. Those on one disk add up."""
    for folder in needs:
        sharing = [other for other in needs if other.stat().st_dev == folder.stat().st_dev]
        needed, free = sum(needs[other] for other in sharing), shutil.disk_usage(folder).free
        if needed > free:
            raise LimitError(
                f"This load needs about {needed / 1e9:.1f} GB in {' and '.join(map(str, sharing))}, and "
                f"{free / 1e9:.1f} GB is free. Free some space, or choose a larger disk: NAMESAKES_HOME moves the "
                "database, and NAMESAKES_CACHE the downloads."
            )
