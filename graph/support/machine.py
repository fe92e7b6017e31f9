"""How much memory this process may count on."""

from contextlib import suppress
from pathlib import Path

import psutil

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")


def total_memory() -> int:
    """The machine's, or the limit of the container if that is lower."""
    limits = [int(psutil.virtual_memory().total)]
    for line in _OWN_GROUPS.read_text("utf-8").splitlines() if _OWN_GROUPS.exists() else []:
        _, controller, name = line.split(":", 2)
        group = Path(name.lstrip("/"))
        for level in (group, *group.parents):
            # Control groups of version 2 name no controller, and write "max" for no limit.
            with suppress(OSError, ValueError):
                file = "memory.limit_in_bytes" if controller else "memory.max"
                limits.append(int((_GROUPS / controller / level / file).read_bytes()))
    return min(limits)
