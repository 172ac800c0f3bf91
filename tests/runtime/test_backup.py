import os
import random
import re
import shutil
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from scorpion.runtime.embedded.server import EmbeddedRedis
from scorpion.runtime.embedded.snapshots import restore_backup
from scorpion.runtime.errors import StartError
from scorpion.runtime.settings import load_settings
from scorpion.store import keys
from tests.runtime.players import Bot, played_game, playing, stored, versions_in_history
from tests.support.api import Api
from tests.support.redis_servers import RedisServer, redis_program
from tests.support.servers import Server, run_scorpion
from tests.support.store import contents

MANUAL = Path(__file__).parents[2] / "docs/operating/redis.md"


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    """A backup taken during play, and each game as it was acknowledged just before."""
    folder = tmp_path_factory.mktemp("original")
    with Server(folder) as server:
        bots = [Bot(server.url) for _ in range(2)]
        with playing(bots) as progress:
            progress()
            games = [bot.game for bot in bots]
            result = run_scorpion("backup", folder / "games.rdb", "--data-dir", server.data_dir)
    assert result.returncode == 0, result.stderr
    return folder / "games.rdb", games


def refusal(*arguments, **settings):
    result = run_scorpion(*arguments, **settings)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_a_backup_taken_during_play_restores_whole_games_that_can_go_on(backed_up, tmp_path):
    file, games = backed_up
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert run_scorpion("restore", file, "--data-dir", tmp_path / "data").returncode == 0
    with Server(tmp_path) as server:
        for game in games:
            version = stored(server.url, game)["version"]
            assert version >= game["version"]
            assert versions_in_history(server.url, game) == list(range(1, version + 1))
        later = played_game(server.url)
        server.kill()
        assert stored(server.start().url, later) == later
        assert stored(server.url, games[0])
        assert "holds data already" in refusal("restore", file, data_dir=server.data_dir)


def test_a_damaged_backup_is_refused_and_the_folder_can_take_a_good_one(backed_up, tmp_path):
    file, folder = backed_up[0], tmp_path / "data"
    (tmp_path / "cut.rdb").write_bytes(file.read_bytes()[:-40])
    (tmp_path / "notes.txt").write_text("milk, eggs")
    assert "is damaged" in refusal("restore", tmp_path / "cut.rdb", data_dir=folder)
    (tmp_path / "changed.rdb").write_bytes(file.read_bytes().replace(b"ctime", b"ctimf", 1))
    assert "is damaged" in refusal("restore", tmp_path / "changed.rdb", data_dir=folder)
    assert "is not a backup" in refusal("restore", tmp_path / "notes.txt", data_dir=folder)
    assert run_scorpion("restore", file, data_dir=folder).returncode == 0


def test_a_portable_backup_is_refused_if_it_is_cut_or_changed_anywhere(backed_up, tmp_path):
    file, edited, settings = (
        tmp_path / "games.aof",
        tmp_path / "edited",
        load_settings(data_dir=tmp_path / "data"),
    )
    assert run_scorpion("backup", "--portable", file, data_dir=backed_up[0].parent / "data").returncode == 0
    whole, dice = file.read_bytes(), random.Random(1)
    between_commands = [found.start() for found in re.finditer(rb"\*\d+\r\n\$", whole)]
    places = [0, 30, len(whole) - 1, *dice.sample(range(len(whole)), 20)]
    changed = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places]
    for damaged in [*(whole[:at] for at in between_commands), *changed, whole + whole]:
        edited.write_bytes(damaged)
        with pytest.raises(StartError, match=r"is damaged or cut short|is not a backup"):
            restore_backup(settings, edited)
    restored = run_scorpion("restore", file, data_dir=settings.data_dir)
    assert (restored.returncode, restored.stderr) == (0, "")


def test_a_backup_of_the_wrong_place_is_refused_rather_than_empty(backed_up, tmp_path):
    target, original = tmp_path / "games.rdb", backed_up[0].parent / "data"
    assert "holds no games" in refusal("backup", target, data_dir=tmp_path / "mistyped")
    assert "redis-cli --rdb" in refusal("backup", target, data_dir=original, redis_url="unix:///unused.sock")
    assert "cannot be written" in refusal("backup", tmp_path / "no" / "games.rdb", data_dir=original)
    assert os.listdir(tmp_path) == []


def commands_under(heading):
    return re.findall(r"```sh\n(.*?)```", MANUAL.read_text().partition(heading)[2], re.DOTALL)


def run_in(folder, commands, **variables):
    path = os.pathsep.join(
        [str(Path(sys.executable).parent), str(redis_program().parent), os.environ["PATH"]]
    )
    if not shutil.which("redis-cli", path=path) and not os.environ.get("CI"):
        pytest.skip("redis-cli is not installed")
    subprocess.run(["sh", "-ec", commands], cwd=folder, env={"PATH": path, **variables}, check=True)


def test_the_manuals_commands_back_up_and_restore_a_redis_of_ones_own(tmp_path):
    back_up, restore = commands_under("### Your own Redis")[:2]
    with RedisServer(tmp_path / "old") as old, Server(tmp_path, redis_url=old.url) as server:
        game = played_game(server.url)
        run_in(tmp_path, back_up, REDIS_URL=old.url)
    new = RedisServer(tmp_path / "new")
    run_in(tmp_path, restore, REDIS_DIR=str(new.folder))
    with new, Server(tmp_path, redis_url=new.url) as server:
        assert stored(server.url, game) == game


def test_the_manuals_commands_move_an_embedded_store_to_redis_8(backed_up, tmp_path):
    redis_8 = os.environ.get("TEST_REDIS_8")
    if not redis_8 and not os.environ.get("CI"):
        pytest.skip("TEST_REDIS_8 does not name a redis-server")
    folder = tmp_path / "data"
    run_scorpion("restore", backed_up[0], data_dir=folder)  # so that its files begin with a snapshot
    with EmbeddedRedis(folder, redis_program()) as embedded, closing(Api(embedded.url)) as api:
        portal = api.portal()
        player = api.player_of(portal, "u1")
        player.win(player.start("winnable"))
        game, results, before = player.start(1), portal.get("/v1/results"), contents(api.redis)
    variables = {"SCORPION_DATA_DIR": str(folder), "SCORPION_REDIS_SERVER": str(redis_program())}
    with RedisServer(tmp_path / "new", program=redis_8) as new, closing(Api(new.url)) as api:
        assert new.client.info()["redis_version"].startswith("8.")
        run_in(tmp_path, commands_under("### Moving")[0], REDIS_URL="", NEW_REDIS=new.url, **variables)
        assert lasting(contents(new.client)) == lasting(before)
        assert new.client.ttl(keys.game(game["id"])) > 0
        assert api.as_(portal).get("/v1/results") == results
        assert api.as_(player).act(game, "moves", {"card": "7D"})["version"] == 1

    portable, cut = tmp_path / "games.aof", tmp_path / "cut.aof"
    cut.write_bytes(portable.read_bytes()[:-3])
    assert "is damaged" in refusal("restore", cut, data_dir=tmp_path / "again", redis_server=redis_8)
    assert (
        run_scorpion("restore", portable, data_dir=tmp_path / "again", redis_server=redis_8).returncode == 0
    )
    with EmbeddedRedis(tmp_path / "again", redis_8) as embedded, closing(Api(embedded.url)) as api:
        assert lasting(contents(api.redis)) == lasting(before)


def lasting(stored):
    """Rate limits' counts lapse within a minute or so."""
    return {key: value for key, value in stored.items() if b"rate:" not in key}
