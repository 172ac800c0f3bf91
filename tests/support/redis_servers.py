"""Real Redis processes on loopback: one alone, a cluster, or a primary watched by sentinels.

Each is a context manager with a `url`.
"""

import functools
import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import quote, urlencode

import pytest
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from scorpion.runtime.embedded.program import find_program
from tests.support.processes import free_port, wait_until

SLOTS = 16384


@functools.cache
def redis_program():
    return find_program(os.environ.get("SCORPION_REDIS_SERVER"))


def make_certificate(folder):
    """A self-signed certificate for 127.0.0.1, with its key beside it, to pass as `certificate`."""
    if not shutil.which("openssl") and not os.environ.get("CI"):
        pytest.skip("openssl is not installed")
    path = folder / "redis.crt"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", path, "-keyout", path.with_suffix(".key")]
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    return path


def _url(nodes, topology="", path="", *, password, **query):
    certificate = nodes[0].certificate
    if certificate:
        query["ssl_ca_certs"] = certificate
    scheme = ("rediss" if certificate else "redis") + topology
    login = f":{quote(password, safe='')}@" if password else ""
    hosts = ",".join(f"127.0.0.1:{node.port}" for node in nodes)
    return f"{scheme}://{login}{hosts}{path}" + (f"?{urlencode(query, quote_via=quote)}" if query else "")


class RedisServer:
    """One durable Redis. Other keywords are lines of its configuration: maxmemory_policy="allkeys-lru"."""

    def __init__(self, folder, *, password=None, certificate=None, sentinel=None, **config):
        self.folder, self.password, self.certificate = folder, password, certificate
        self.port = free_port()
        self.url = _url([self], password=password)
        self.process = None
        self._flags = ["--sentinel"] if sentinel else []
        lines = {"bind": "127.0.0.1", "port": self.port}
        if not sentinel:
            lines |= {
                "appendonly": "yes",
                "appendfsync": "always",
                "save": '""',
                "repl_diskless_sync_delay": 0,
            }
        if password:
            lines["requirepass"] = f'"{password}"'
        if password and not sentinel:
            lines["masterauth"] = f'"{password}"'
        if certificate:
            lines |= {
                "port": 0,
                "tls_port": self.port,
                "tls_cert_file": f'"{certificate}"',
                "tls_key_file": f'"{certificate.with_suffix(".key")}"',
                "tls_ca_cert_file": f'"{certificate}"',
                "tls_auth_clients": "no",
                "tls_replication": "yes",
                "tls_cluster": "yes",
            }
        text = [f"{name.replace('_', '-')} {value}" for name, value in (lines | config).items()]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "redis.conf").write_text("\n".join([*text, *(sentinel or []), ""]))
        self.client = redis.Redis(
            "127.0.0.1",
            self.port,
            password=password,
            ssl=bool(certificate),
            ssl_ca_certs=certificate and str(certificate),
            retry=Retry(NoBackoff(), 0),
            socket_timeout=30,
            protocol=2,
        )

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.client.close()

    def start(self):
        """Start it, or start it again on the same port and files."""
        with (self.folder / "redis.log").open("a") as log:
            self.process = subprocess.Popen(
                [redis_program(), "./redis.conf", *self._flags], cwd=self.folder, stdout=log, stderr=log
            )
        wait_until(self._answers, "Redis to answer")
        return self

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "redis.log").read_text()
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False

    def stop(self):
        self.process.terminate()
        self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait(60)

    def restart(self):
        self.kill()
        self.start()

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    @contextmanager
    def paused(self):
        self.pause()
        try:
            yield
        finally:
            self.resume()


class _Group:
    def __enter__(self):
        with ExitStack() as stack:
            for node in self.nodes:
                stack.enter_context(node)
            self._form()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()


class Cluster(_Group):
    """Three primaries, each with a third of the slots."""

    def __init__(self, folder, **options):
        self._bus_ports = [free_port() for _ in range(3)]
        self.nodes = [
            RedisServer(folder / f"node-{port}", cluster_enabled="yes", cluster_port=port, **options)
            for port in self._bus_ports
        ]
        self.url = _url(self.nodes, "+cluster", password=options.get("password"))

    def _form(self):
        for index, node in enumerate(self.nodes):
            run = node.client.execute_command
            run("CLUSTER", "ADDSLOTSRANGE", SLOTS * index // 3, SLOTS * (index + 1) // 3 - 1)
            run("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
        for index, node in enumerate(self.nodes):
            run = node.client.execute_command
            run("CLUSTER", "MEET", "127.0.0.1", self.nodes[index - 1].port, self._bus_ports[index - 1])
        wait_until(self.is_whole, "the cluster to form")

    def add_replica(self, replica, *, of):
        def every_node_lists(text):
            nodes = (*self.nodes, replica)
            return all(text in node.client.execute_command("CLUSTER", "NODES") for node in nodes)

        primary_id = of.client.execute_command("CLUSTER", "MYID")
        replica.client.execute_command(
            "CLUSTER", "MEET", "127.0.0.1", of.port, self._bus_ports[self.nodes.index(of)]
        )
        wait_until(lambda: every_node_lists(primary_id), "the replica to meet its primary")
        replica.client.execute_command("CLUSTER", "REPLICATE", primary_id)
        wait_until(lambda: every_node_lists(b"slave " + primary_id), "the cluster to know the replica")

    def is_whole(self):
        return all(
            b"cluster_state:ok" in node.client.execute_command("CLUSTER", "INFO") for node in self.nodes
        )


class Sentinels(_Group):
    """A primary, its replica, and three sentinels that promote the replica after a second's silence."""

    NAME = "games"

    def __init__(self, folder, *, password=None, sentinel_password=None, certificate=None):
        access = {"password": password, "certificate": certificate}
        self.primary = RedisServer(folder / "primary", **access)
        self.replica = RedisServer(folder / "replica", replicaof=f"127.0.0.1 {self.primary.port}", **access)
        watch = [
            f"sentinel monitor {self.NAME} 127.0.0.1 {self.primary.port} 2",
            f"sentinel down-after-milliseconds {self.NAME} 1000",
            f"sentinel failover-timeout {self.NAME} 3000",
            f"sentinel known-replica {self.NAME} 127.0.0.1 {self.replica.port}",
            *([f'sentinel auth-pass {self.NAME} "{password}"'] if password else []),
        ]
        self.sentinels = [
            RedisServer(folder / f"s{n}", sentinel=watch, password=sentinel_password, certificate=certificate)
            for n in range(3)
        ]
        self.nodes = [self.primary, self.replica, *self.sentinels]
        query = {"sentinel_password": sentinel_password} if sentinel_password else {}
        self.url = _url(self.sentinels, "+sentinel", f"/{self.NAME}", password=password, **query)

    def _form(self):
        wait_until(lambda: self.replica.client.info()["master_link_status"] == "up", "the replica to follow")
        for sentinel in self.sentinels:
            wait_until(
                lambda s=sentinel: s.client.sentinel_master(self.NAME)["num-other-sentinels"] == 2,
                "the sentinels to meet",
            )

    def primary_port(self):
        return self.sentinels[0].client.sentinel_master(self.NAME)["port"]
