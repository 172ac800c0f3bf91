"""Defaults that fit the machine, or the container's share of it."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_MEGABYTE = 2**20
_MEGABYTES_A_PROCESS = 80
_OTHER_PROCESSES = 3  # the supervisor, gunicorn's master and the background worker
_MOST_WORKERS = 8


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def default_workers(root: Path = Path("/")) -> int:
    """One for each core that we may use, as long as Scorpion's processes fit in half of the memory."""
    quotas = _cgroup_limits(root, "cpu", ["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"])
    fitting = _megabytes(root) // 2 // _MEGABYTES_A_PROCESS - _OTHER_PROCESSES
    return max(1, min(usable_cores(), fitting, _MOST_WORKERS, *(math.ceil(time / of) for time, of in quotas)))


def default_megabytes(workers: int, root: Path = Path("/")) -> int:
    """For the embedded Redis, so that it refuses writes before the kernel kills it.

    It is half of what Scorpion's own processes leave: rewriting the append-only file can double Redis's size.
    """
    megabytes = _megabytes(root)
    left = megabytes - _MEGABYTES_A_PROCESS * (workers + _OTHER_PROCESSES)
    return max(left // 2, megabytes // 8, 1)


def _megabytes(root: Path) -> int:
    machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    limits = _cgroup_limits(root, "memory", ["memory.max"], ["memory.limit_in_bytes"])
    return min([machine, *(limit for (limit,) in limits)]) // _MEGABYTE


def _cgroup_limits(root: Path, controller: str, in_v2: list[str], in_v1: list[str]) -> Iterator[list[int]]:
    """The numbers in these files, for this process's control group and each one above it that has a limit."""
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:  # not Linux
        return
    for membership in memberships:
        _, controllers, path = membership.split(":", 2)
        if not controllers:
            mount, names = root / "sys/fs/cgroup", in_v2
        elif controller in controllers.split(","):
            mount, names = root / "sys/fs/cgroup" / controller, in_v1
        else:
            continue
        group = Path(path.lstrip("/"))
        for folder in (group, *group.parents):
            with suppress(OSError, ValueError):  # hidden from a container, or "max"
                texts = [(mount / folder / name).read_text() for name in names]
                if (numbers := list(map(int, " ".join(texts).split()))) and min(numbers) > 0:
                    yield numbers
