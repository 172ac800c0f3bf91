"""The embedded Redis's default limit."""

import psutil
import pytest

from scorpion.runtime.embedded.memory import default_megabytes
from scorpion.runtime.embedded.server import EmbeddedRedis
from scorpion.runtime.errors import StartError
from scorpion.runtime.settings import load_settings
from scorpion.store.redis.connection import connect
from tests.support.redis_servers import redis_program

GIGABYTE = 2**30
HALF_OF_WHAT_IS_LEFT = (1024 - 4 * 80) // 2


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/", {"memory.max": GIGABYTE}, HALF_OF_WHAT_IS_LEFT),
        ("0::/pod/app", {"pod/app/memory.max": "max", "pod/memory.max": GIGABYTE}, HALF_OF_WHAT_IS_LEFT),
        (
            "3:cpu:/\n2:memory:/docker/hidden",
            {"memory/memory.limit_in_bytes": GIGABYTE},
            HALF_OF_WHAT_IS_LEFT,
        ),
        ("0::/", {"memory.max": GIGABYTE // 4}, 32),
    ],
)
def test_a_containers_limit_counts(tmp_path, membership, files, expected):
    contents = {"proc/self/cgroup": membership} | {f"sys/fs/cgroup/{name}": files[name] for name in files}
    for name, text in contents.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert default_megabytes(1, tmp_path) == expected


def test_without_a_container_the_machines_memory_counts(tmp_path):
    assert default_megabytes(1, tmp_path) == (psutil.virtual_memory().total // 2**20 - 4 * 80) // 2


@pytest.mark.parametrize(("given", "expected"), [("", default_megabytes(1)), ("0", 0), ("64", 64)])
def test_redis_runs_with_the_default_unless_a_limit_is_set(tmp_path, given, expected):
    variables = {"SCORPION_REDIS_MAX_MEGABYTES": given}
    settings = load_settings(variables, workers=1, data_dir=tmp_path, redis_server=redis_program())
    with EmbeddedRedis.of(settings) as embedded, connect(embedded.url, 20) as client:
        assert client.info("memory")["maxmemory"] == expected * 2**20


def test_the_embedded_redis_refuses_to_wait_for_replicas_that_it_lacks(tmp_path):
    with pytest.raises(StartError, match="has no replica"):
        EmbeddedRedis.of(load_settings({"SCORPION_REDIS_WAIT_REPLICAS": "1"}, data_dir=tmp_path))
