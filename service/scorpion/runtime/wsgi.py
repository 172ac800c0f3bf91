"""The application for a WSGI server: `gunicorn -k gevent scorpion.runtime.wsgi:app`."""

import atexit
import gc
import signal
from contextlib import ExitStack
from dataclasses import replace
from types import FrameType

import gevent
import structlog
from flask import Flask

from scorpion.runtime.embedded.caretaker import looking_after
from scorpion.runtime.embedded.server import EmbeddedRedis
from scorpion.runtime.logs import configure_logs
from scorpion.runtime.serving import capacity, parent_watch
from scorpion.runtime.serving.startup_warnings import warn_of_misspellings, warn_of_risks
from scorpion.runtime.settings import Settings, load_settings
from scorpion.runtime.wiring import build_app
from scorpion.store.redis.health import UnfitStoreError

log = structlog.get_logger()


def _load() -> Flask:
    settings = load_settings()
    configure_logs(settings.log_level)
    if not parent_watch.has_parent():  # `scorpion serve` has warned
        warn_of_misspellings()
    settings = _with_capped_streams(_with_store(settings))
    app = build_app(settings)
    if settings.max_streams and capacity.worker_connections is None:
        _close_streams_on_sigterm(app)
    # What is loaded by now lives for ever, and a request's objects die young: spare the collector both.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    return app


def _with_store(settings: Settings) -> Settings:
    if not settings.redis_url:
        stack = ExitStack()
        atexit.register(stack.close)
        embedded = stack.enter_context(EmbeddedRedis.of(settings))
        stack.enter_context(looking_after(embedded))
        return replace(settings, redis_url=embedded.url)
    if not parent_watch.has_parent():  # `scorpion serve` has checked
        try:
            warn_of_risks(settings)
        except UnfitStoreError as error:
            # A worker that starts during an outage must not take the whole server down.
            log.error("redis_unfit", detail=str(error))
    return settings


def _with_capped_streams(settings: Settings) -> Settings:
    most = capacity.most_streams()
    if settings.max_streams <= most:
        return settings
    log.warning(
        "max_streams_lowered",
        max_streams=most,
        detail="For more, use -c python:scorpion.runtime.gunicorn_config and a higher open-file limit.",
    )
    return replace(settings, max_streams=most)


def _close_streams_on_sigterm(app: Flask) -> None:
    """gunicorn's own gevent worker would wait for streams, which never end by themselves."""
    stop_worker = signal.getsignal(signal.SIGTERM)
    if not callable(stop_worker):
        return

    def stop(number: int, frame: FrameType | None) -> None:
        stop_worker(number, frame)
        gevent.spawn(app.extensions["scorpion"].close_streams)

    signal.signal(signal.SIGTERM, stop)


app = _load()
