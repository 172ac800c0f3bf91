"""Redis as docker-compose.yml starts it."""

import re
import shlex
from pathlib import Path

import yaml

from tests.support.processes import wait_until
from tests.support.redis_servers import RedisServer

COMPOSE = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())


def test_its_redis_has_a_memory_limit_and_takes_writes_after_a_failed_snapshot(tmp_path):
    _, *words = shlex.split(re.sub(r"\$\{\w+:-(\w*)}", r"\1", COMPOSE["services"]["redis"]["command"]))
    flags = {name[2:]: f'"{value}"' for name, value in zip(words[::2], words[1::2], strict=True)}
    with RedisServer(tmp_path, **{"save": "3600 1"} | flags) as redis:  # Redis's default takes snapshots
        (tmp_path / "dump.rdb").mkdir()
        redis.client.bgsave()
        wait_until(lambda: redis.client.info("persistence")["rdb_last_bgsave_status"] == "err")
        assert redis.client.set("game", 1) and redis.client.info("memory")["maxmemory"]
