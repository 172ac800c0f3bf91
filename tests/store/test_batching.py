"""Scripts that share a round trip. This needs gevent's patches, so it runs in a process of its own."""

import json
import subprocess
import sys

from tests.support.redis_servers import RedisServer

PROGRAM = """
from gevent import monkey
monkey.patch_all()
import json, sys, gevent
from scorpion.store.redis.connection import connect

client = connect(sys.argv[1], 1)
echo, fail = client.script_load("return ARGV[1]"), client.script_load("return redis.error_reply('ERR no')")

def together(*scripts):
    def run(place, script):
        try:
            return int(client.evalsha(script, 0, place))
        except Exception as error:
            return type(error).__name__
    return [call.get() for call in [gevent.spawn(run, *script) for script in enumerate(scripts)]]

def reads():
    return client.info()["total_reads_processed"]

before = reads()
many = together(*[echo] * 50)
trips = reads() - before - 1
mixed = together(fail, echo, "0" * 40, echo)
client.client_pause(2000)
silent = together(echo, echo, echo)
connect(sys.argv[1], 60).ping()
print(json.dumps([many, trips, mixed, silent, together(echo, echo)]))
"""


def test_each_caller_gets_its_own_reply_or_error_and_never_a_late_one(tmp_path):
    with RedisServer(tmp_path) as redis:
        run = subprocess.run(
            [sys.executable, "-c", PROGRAM, redis.url], capture_output=True, text=True, timeout=120
        )
    assert run.returncode == 0, run.stderr
    many, trips, mixed, silent, afterwards = json.loads(run.stdout)
    assert many == list(range(50))
    assert trips < 25
    assert mixed == ["ResponseError", 1, "NoScriptError", 3]
    assert silent == ["TimeoutError", "ConnectionError", "ConnectionError"]
    assert afterwards == [0, 1]
