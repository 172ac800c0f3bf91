"""gunicorn by itself: no supervisor and no background worker."""

import subprocess
import sys
from contextlib import contextmanager

from tests.runtime.players import answers
from tests.support.processes import free_port, wait_until
from tests.support.servers import environment

CONFIG = "--config=python:scorpion.runtime.gunicorn_config"


@contextmanager
def gunicorn(folder, *arguments, ulimit="true", **settings):
    """Yields the process and its URL. Its output is in `folder / "log"`."""
    port = free_port()
    if CONFIG not in arguments:
        arguments += (f"--bind=127.0.0.1:{port}", "--no-control-socket")
    command = ["sh", "-c", f'{ulimit} && exec "$@"', "sh", sys.executable, "-m", "gunicorn", *arguments]
    variables = environment(port=port, data_dir=folder, **settings)
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=variables, stdout=log, stderr=log) as process,
    ):
        try:
            url = f"http://127.0.0.1:{port}"
            wait_until(lambda: process.poll() is not None or answers(url, "/healthz"), "gunicorn to listen")
            yield process, url
        finally:
            process.terminate()
