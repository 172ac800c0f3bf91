"""The embedded Redis's files, on a disk that fills up."""

import json
import os
import signal
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from scorpion.runtime.embedded.server import FILES, EmbeddedRedis
from scorpion.store.redis.connection import connect
from tests.runtime.players import act, new_game, played_game, stored, visit
from tests.support.api import Api
from tests.support.processes import wait_until
from tests.support.servers import SCORPION, Server


@pytest.fixture
def on_small_disk(tmp_path_factory):
    """A server with a disk of 10 MB that only it sees, and the way to that disk from here."""
    tmp_path, disk = tmp_path_factory.mktemp("server"), tmp_path_factory.mktemp("disk")
    mounted = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=10m none "$0" && exec "$@"', disk]
    if not os.environ.get("CI") and subprocess.run(["env", *mounted, "true"]).returncode:
        pytest.skip("this user may not mount a tmpfs")
    with Server(tmp_path, command=[*mounted, *SCORPION, "serve"], data_dir=disk / "data") as server:
        yield server, Path(f"/proc/{server.process.pid}/root{disk}")


def socket_of(server, disk):
    """One whose path is too long lies outside the data folder."""
    return server.redis_url.replace(str(server.data_dir), str(disk / "data"))


def fullness(http):
    lines = http.get("/metrics").text.splitlines()
    return next((float(it.split()[1]) for it in lines if it.startswith("scorpion_redis_fullness")), 0)


def restarts(server):
    return [json.loads(line) for line in server.output().splitlines() if "process_restarted" in line]


def test_play_that_fills_the_disk_is_slowed_and_redis_lives(on_small_disk):
    server, _ = on_small_disk
    with visit(server.url) as http:
        game = new_game(http)
        assert fullness(http) < 0.5
        replies = (http.post("/v1/games", json={}) for _ in range(20_000))
        refusal = next(reply for reply in replies if reply.status_code != 201)
        assert (refusal.status_code, refusal.json()["detail"][:26]) == (429, "The store is short of room")
        assert act(http, game).status_code == 200
    assert "disk_filling_up" in server.output() and not restarts(server)


def test_a_disk_that_another_program_fills_stops_only_writes_and_only_while_it_is_full(on_small_disk):
    server, disk = on_small_disk
    game = played_game(server.url)
    with visit(server.url) as http, connect(socket_of(server, disk), 20) as redis:
        redis.set("lapsing" * 2000, 1, ex=3)  # Redis writes its removal, whatever else it refuses
        for _ in range(20):  # as a runaway log does, it takes whatever comes free
            with suppress(OSError), (disk / "other").open("ab") as other:
                other.write(bytes(20 * 2**20))
            time.sleep(0.25)
        wait_until(lambda: fullness(http) == 1, "the metric to show it")
        assert stored(server.url, game) == game and len(restarts(server)) <= 1
        refusals = act(http, game), http.post("/v1/games"), http.post(f"/v1/games/{game['id']}/resign")
        assert [reply.status_code for reply in refusals] == [503] * 3

        os.kill(server.redis_pid(), signal.SIGKILL)
        wait_until(lambda: "its disk is full" in str(restarts(server)), "the restart")
        time.sleep(3)
        assert stored(server.url, game) == game and len(restarts(server)) <= 2

        (disk / "other").unlink()
        wait_until(lambda: act(http, game).status_code == 200, "play to go on")
        assert redis.config_get("appendfsync") == {"appendfsync": "always"}


def test_the_log_says_why_redis_ended_and_its_own_log_is_kept(tmp_path):
    with Server(tmp_path) as server:
        log = server.data_dir / "redis/redis.log"
        log.write_text("its last words\n")
        os.kill(server.redis_pid(), signal.SIGKILL)
        (restart,) = wait_until(lambda: restarts(server), "the restart")
        assert (restart["process"], restart["detail"]) == ("redis", "it was ended by signal 9")
        assert "its last words" in log.read_text()


def test_an_erased_user_leaves_the_files_within_an_hour(tmp_path):
    def files_name_them():
        with suppress(FileNotFoundError):
            return any(b"ann-4711" in file.read_bytes() for file in (embedded.folder / FILES).iterdir())
        return True

    with EmbeddedRedis(tmp_path / "data", os.environ.get("SCORPION_REDIS_SERVER")) as embedded:
        with closing(Api(embedded.url)) as api:
            portal = api.portal()
            ann = api.player_of(portal, "ann-4711", name="ann-4711")
            ann.act(ann.start(), "resign")
            portal.delete("/v1/apps/me/players/ann-4711", erase="true")
        assert files_name_them()
    os.utime(embedded.base_file(), (time.time() - 50 * 60,) * 2)
    with Server(tmp_path):
        wait_until(lambda: not files_name_them(), "the rewrite")
