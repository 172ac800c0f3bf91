"""The gunicorn command lines of the manual."""

from scorpion.runtime.embedded.server import EmbeddedRedis
from scorpion.store.redis.admin import state_of
from tests.runtime.players import is_ready, played_game, visit
from tests.support.gunicorn import CONFIG, gunicorn
from tests.support.processes import wait_until
from tests.support.redis_servers import RedisServer
from tests.support.servers import faults_in

APP = "scorpion.runtime.wsgi:app"


def test_a_plain_command_line_serves_on_the_embedded_redis_and_stops_despite_a_stream(tmp_path):
    with gunicorn(tmp_path, "--worker-class=gevent", "--workers=2", APP) as (process, url):
        game = played_game(url)
        wait_until(lambda: (tmp_path / "log").read_text().count('"max_streams":500') == 2, "both workers")
        with visit(url) as http, http.stream("GET", f"/v1/games/{game['id']}/events") as stream:
            process.terminate()
            assert game["id"] in stream.read().decode()
        assert process.wait(25) == 0
    assert state_of(EmbeddedRedis(tmp_path).url) == "silent"
    assert not faults_in((tmp_path / "log").read_text())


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


def test_a_worker_is_patched_for_gevent_before_it_loads_the_redis_client(tmp_path, redis_url):
    with gunicorn(tmp_path, CONFIG, redis_url=redis_url, workers=1) as (_, url):
        played_game(url)
    assert "MonkeyPatchWarning" not in (tmp_path / "log").read_text()


def test_workers_start_while_redis_is_down(tmp_path):
    redis = RedisServer(tmp_path / "redis")
    with gunicorn(tmp_path, CONFIG, redis_url=redis.url, workers=1) as (_, url):
        assert not is_ready(url)
        with redis:
            played_game(url)
    assert f"Redis at 127.0.0.1:{redis.port} does not answer" in (tmp_path / "log").read_text()


def test_a_worker_hears_sigterm_in_the_instant_after_its_fork(tmp_path, redis_url):
    (tmp_path / "hasty.py").write_text(
        "import os, signal\n"
        "from scorpion.runtime.gunicorn_config import *\n"
        "def post_fork(arbiter, worker):\n"
        "    if worker.age == 1:\n"
        "        os.kill(os.getpid(), signal.SIGTERM)\n"
    )
    with gunicorn(tmp_path, "--config=hasty.py", redis_url=redis_url, workers=1) as (_, url):
        played_game(url)
    assert (tmp_path / "log").read_text().count("Booting worker") == 2
