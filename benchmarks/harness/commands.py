"""The CPU of each command, in seconds, with its Redis's."""

import resource
import subprocess
import time
from collections.abc import Sequence

from benchmarks.harness.populated import Populated
from benchmarks.harness.stack import exact_cpu_seconds
from benchmarks.harness.wrk import FailedRunError
from scorpion.usecases.upkeep.sweeping import sweep
from tests.support.releases import TODAY, Code
from tests.support.servers import environment


def command_seconds(site: Populated, arguments: Sequence[object], code: Code = TODAY) -> float:
    server = site.target.store.server

    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) + exact_cpu_seconds(server.process.pid)

    is_embedded = "--data-dir" in arguments
    began, variables = used(), environment(redis_url=None if is_embedded else server.url)
    done = subprocess.run(code.python("-m", "scorpion", *arguments), env=variables, capture_output=True)
    if done.returncode:
        raise FailedRunError(done.stdout + done.stderr)
    return used() - began


def every_command(site: Populated) -> dict[str, float]:
    """But for `serve`, whose work is the routes."""
    store = site.target.store
    store.redis.save()
    folder = ["--data-dir", store.server.folder / "restored"]
    arguments = {
        "--version": [],
        "--help": [],
        "apps list": [],
        "players show": [site.api.player().id],
        "check": [],
        "rebuild": [],
        "export": [],
        "restore": [store.server.folder / "dump.rdb", *folder],
        "backup": [store.server.folder / "backup", *folder],
        "solve 1-100": [],
        "bot greedy --offline -n 100 -j 1": [],
    }
    costs = {f"`{it}`": command_seconds(site, [*it.split(), *more]) for it, more in arguments.items()}
    sweep(site.api.services)
    began = time.process_time() + exact_cpu_seconds(store.server.process.pid)
    sweep(site.api.services)
    costs["`worker`, one sweep"] = time.process_time() + exact_cpu_seconds(store.server.process.pid) - began
    return costs
