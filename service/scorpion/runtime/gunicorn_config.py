"""gunicorn's configuration: `gunicorn -c python:scorpion.runtime.gunicorn_config`."""

import os
import signal
import sys
from functools import partial
from typing import Any

from scorpion.runtime.logs import configure_logs
from scorpion.runtime.serving import capacity, metrics_folder
from scorpion.runtime.settings import SettingError, load_settings

try:
    _settings = load_settings()
except SettingError as error:
    sys.exit(f"Error: {error}")

configure_logs(_settings.log_level)
metrics_folder.prepare()

_host = _settings.host.strip("[]")
bind = f"[{_host}]:{_settings.port}" if ":" in _host else f"{_host}:{_settings.port}"
wsgi_app = "scorpion.runtime.wsgi:app"
workers = _settings.workers
worker_class = "scorpion.runtime.serving.gunicorn_worker.Worker"
worker_connections = capacity.connections_for(_settings.max_streams)
logger_class = "scorpion.runtime.serving.gunicorn_log.StructuredLog"
keepalive = 100  # so that the proxy hangs up first: most do after a minute, and Heroku's after 90 seconds
limit_request_line = 8190  # a board of 200 friends needs more than the default
graceful_timeout = 30
control_socket_disable = True


def on_starting(_arbiter: Any) -> None:
    """A new worker inherits the master's handler, which would swallow SIGTERM. So hold it back meanwhile."""
    hold = partial(signal.pthread_sigmask, signal.SIG_BLOCK, {signal.SIGTERM})
    release = partial(signal.pthread_sigmask, signal.SIG_UNBLOCK, {signal.SIGTERM})
    os.register_at_fork(after_in_child=partial(signal.signal, signal.SIGTERM, signal.SIG_DFL))  # runs first
    os.register_at_fork(before=hold, after_in_parent=release, after_in_child=release)


def pre_fork(_arbiter: Any, _worker: Any) -> None:
    metrics_folder.replace_if_lost()


def child_exit(_arbiter: Any, worker: Any) -> None:
    metrics_folder.forget_worker(worker.pid)
