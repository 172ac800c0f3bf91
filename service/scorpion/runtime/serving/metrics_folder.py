"""The folder through which the workers' metrics add up."""

import atexit
import fcntl
import os
import shutil
import tempfile
from pathlib import Path

import structlog

_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


def prepare() -> None:
    """Call it before prometheus_client is imported, which reads the variable once."""
    if os.environ.get(_VARIABLE):
        folder = Path(os.environ[_VARIABLE])
        folder.mkdir(parents=True, exist_ok=True)
        for stale in folder.glob("*_[0-9]*.db"):
            stale.unlink()
    else:
        _make_temporary()


def replace_if_lost() -> None:
    """Without the folder a new worker could not boot, and gunicorn would then stop them all."""
    if not Path(os.environ[_VARIABLE]).is_dir():
        _make_temporary()
        structlog.get_logger().warning("metrics_folder_lost", detail="Restart, or metrics will not add up.")


def _make_temporary() -> None:
    folder = os.environ[_VARIABLE] = tempfile.mkdtemp(prefix="scorpion-metrics-")
    atexit.register(_remove, folder, os.getpid())
    fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)  # systemd's cleaner spares a locked folder


def forget_worker(pid: int) -> None:
    """Drop a dead worker's gauges. Its counters stay, so that totals never fall."""
    # By hand: prometheus_client must not be imported in the master, ahead of gevent's patching.
    for gauge in Path(os.environ[_VARIABLE]).glob(f"gauge_live*_{pid}.db"):
        gauge.unlink()


def _remove(folder: str, owner: int) -> None:
    if os.getpid() == owner:  # forked workers inherit exit handlers
        shutil.rmtree(folder, ignore_errors=True)
