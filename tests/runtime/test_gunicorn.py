"""The gunicorn command lines of the manual."""

import subprocess
import sys
from contextlib import contextmanager

from scorpion.runtime.embedded.server import EmbeddedRedis
from scorpion.store.admin import state_of
from tests.runtime.players import answers, is_ready, played_game, visit
from tests.support.processes import free_port, wait_until
from tests.support.redis_servers import RedisServer
from tests.support.servers import environment

APP = "scorpion.runtime.wsgi:app"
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


def test_a_plain_command_line_serves_on_the_embedded_redis_and_stops_despite_a_stream(tmp_path):
    with gunicorn(tmp_path, "--worker-class=gevent", "--workers=2", APP) as (process, url):
        game = played_game(url)
        wait_until(lambda: (tmp_path / "log").read_text().count('"max_streams":500') == 2, "both workers")
        with visit(url) as http, http.stream("GET", f"/v1/games/{game['id']}/events") as stream:
            process.terminate()
            assert game["id"] in stream.read().decode()
        assert process.wait(25) == 0
    assert state_of(EmbeddedRedis(tmp_path).url) == "silent"
    assert "Traceback" not in (tmp_path / "log").read_text()


def test_a_sync_worker_plays_but_refuses_a_stream_that_would_take_all_of_it(tmp_path, redis_url):
    with gunicorn(tmp_path, APP, redis_url=redis_url) as (_, url), visit(url) as http:
        game = played_game(url)
        assert http.get(f"/v1/games/{game['id']}/events").status_code == 503
        assert http.post(f"/v1/games/{game['id']}/hint").status_code == 200


def test_streams_get_half_of_what_the_open_file_limit_can_be_raised_to(tmp_path, redis_url):
    limits = "ulimit -S -n 256 && ulimit -H -n 1000"
    with gunicorn(tmp_path, CONFIG, ulimit=limits, redis_url=redis_url, workers=1) as (_, url):
        played_game(url)
    assert '"max_streams":250' in (tmp_path / "log").read_text()


def test_workers_start_while_redis_is_down(tmp_path):
    redis = RedisServer(tmp_path / "redis")
    with gunicorn(tmp_path, CONFIG, redis_url=redis.url, workers=1) as (_, url):
        assert not is_ready(url)
        with redis:
            played_game(url)
    assert f"Redis at 127.0.0.1:{redis.port} does not answer" in (tmp_path / "log").read_text()
