import os
import stat

import pytest

from scorpion.runtime.commands.options import opened_store
from scorpion.runtime.embedded.program import find_program
from scorpion.runtime.embedded.server import EmbeddedRedis
from scorpion.runtime.errors import StartError
from scorpion.store.redis.admin import state_of
from scorpion.store.redis.connection import connect
from scorpion.store.redis.health import check_store
from tests.support.redis_servers import redis_program


def embedded(folder):
    return EmbeddedRedis(folder, str(redis_program()))


def program_saying(folder, name, version):
    path = folder / name
    path.write_text(f"#!/bin/sh\necho 'Server v={version} sha=00000000:0'\n")
    path.chmod(0o755)
    return path


def test_it_is_durable_and_private(tmp_path):
    with embedded(tmp_path) as redis, connect(redis.url, 20) as client:
        assert check_store(redis.url, 20) == []
        assert client.config_get("appendfsync", "port") == {"appendfsync": "always", "port": "0"}
        assert stat.S_IMODE(redis.folder.stat().st_mode) == 0o700


@pytest.mark.parametrize("name", ["with spaces, 'quotes\", #?%20 and ♠", "long/" * 40], ids=["odd", "long"])
def test_any_folder_keeps_its_data(tmp_path, name):
    for expected in (1, 2):
        with embedded(tmp_path / name) as redis, connect(redis.url, 20) as client:
            assert client.incr("starts") == expected


def test_the_last_to_leave_stops_it_whoever_started_it(tmp_path):
    second = embedded(tmp_path)
    with embedded(tmp_path) as first:
        second.__enter__()
    assert state_of(first.url) == "ready"
    second.__exit__()
    assert state_of(first.url) == "silent"


def test_a_command_gets_the_folders_redis_for_as_long_as_it_runs(tmp_path):
    with opened_store(data_dir=tmp_path, redis_url=None) as settings:
        assert state_of(settings.redis_url) == "ready"
    assert state_of(settings.redis_url) == "silent"


def test_a_command_that_is_given_a_url_leaves_the_folder_alone(tmp_path, redis_url):
    with opened_store(data_dir=tmp_path, redis_url=redis_url) as settings:
        assert settings.redis_url == redis_url
    assert os.listdir(tmp_path) == []


def test_a_redis_on_the_path_is_passed_over_if_it_is_too_old(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    program_saying(tmp_path, "redis-server", "6.2.14")
    valkey = program_saying(tmp_path, "valkey-server", "8.0.1")
    assert find_program() == valkey
    recent = program_saying(tmp_path, "redis-server", "7.0.0")
    assert find_program() == recent


def test_a_failed_download_says_what_else_to_do(tmp_path, monkeypatch):
    async def offline(*_, **__):
        raise RuntimeError("no route\nand a long story")

    monkeypatch.setattr("rattler.solve", offline)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(StartError, match=r"fetching one failed \(no route\): check the network, install"):
        find_program()
