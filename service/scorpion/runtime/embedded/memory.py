"""The embedded Redis's default memory limit, so that it refuses writes before the kernel kills it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_MEGABYTE = 2**20
_MEGABYTES_A_PROCESS = 80
_OTHER_PROCESSES = 3  # the supervisor, gunicorn's master and the background worker


def default_megabytes(workers: int, root: Path = Path("/")) -> int:
    """Half of what Scorpion's own processes leave: rewriting the append-only file can double Redis's size."""
    machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    megabytes = min([machine, *_cgroup_limits(root)]) // _MEGABYTE
    left = megabytes - _MEGABYTES_A_PROCESS * (workers + _OTHER_PROCESSES)
    return max(left // 2, megabytes // 8, 1)


def _cgroup_limits(root: Path) -> Iterator[int]:
    """In bytes, those of this process's control group and of each one above it."""
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:  # not Linux
        return
    for membership in memberships:
        _, controllers, path = membership.split(":", 2)
        if not controllers:
            mount, name = root / "sys/fs/cgroup", "memory.max"
        elif "memory" in controllers.split(","):  # cgroup v1
            mount, name = root / "sys/fs/cgroup/memory", "memory.limit_in_bytes"
        else:
            continue
        group = Path(path.lstrip("/"))
        for folder in (group, *group.parents):
            with suppress(OSError, ValueError):  # hidden from a container, or "max"
                yield int((mount / folder / name).read_text())
