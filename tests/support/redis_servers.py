"""Real Redis processes on loopback: one alone, a cluster, or a primary watched by sentinels.

Each is a context manager with a `url`.
"""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from itertools import combinations
from urllib.parse import quote, urlencode

import pytest
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from scorpion.runtime.embedded.program import find_program
from tests.support.processes import free_port, frozen, wait_until

SLOTS = 16384


@cache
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
        query["ssl_ca_certs"] = nodes[0].authority
    scheme = ("rediss" if certificate else "redis") + topology
    login = f":{quote(password, safe='')}@" if password else ""
    hosts = ",".join(f"127.0.0.1:{node.port}" for node in nodes)
    return f"{scheme}://{login}{hosts}{path}" + (f"?{urlencode(query, quote_via=quote)}" if query else "")


class RedisServer:
    """One durable Redis. Other keywords are lines of its configuration: maxmemory_policy="allkeys-lru"."""

    def __init__(
        self,
        folder,
        *,
        password=None,
        certificate=None,
        authority=None,
        sentinel=None,
        program=None,
        **config,
    ):
        self.folder, self.password, self.certificate = folder, password, certificate
        self.authority = authority or certificate
        self.port = free_port()
        self.url = _url([self], password=password)
        self.process, self._program = None, program or redis_program()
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
            ssl_cert_reqs="none",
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
                [self._program, "./redis.conf", *self._flags], cwd=self.folder, stdout=log, stderr=log
            )
        wait_until(self._answers, "Redis to answer")
        return self

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "redis.log").read_text()
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False

    def is_primary(self):
        return self.replication()["role"] == "master"

    def replication(self):
        with suppress(redis.ConnectionError):  # a sentinel closes a node's connections as it changes its role
            return self.client.info("replication")
        return self.client.info("replication")

    def primaries(self):
        return [self]

    def is_whole(self):
        return self.client.ping()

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

    def paused(self):
        return frozen([self.process.pid])


def roles_of(pair):
    """The primary and then the replica, or None unless one of the two is following the other."""
    for primary, replica in (pair, pair[::-1]):
        link = replica.replication()
        if (link.get("master_port"), link.get("master_link_status")) == (primary.port, "up"):
            online = primary.replication().get("slave0", {}).get("state") == "online"
            return (primary, replica) if online and primary.is_primary() else None
    return None


@contextmanager
def cut_off(replica, primary):
    """Within the block the replica answers everyone, but gets nothing from its primary."""
    replica.client.config_set("masterauth", "wrong")
    primary.client.client_kill_filter(_type="replica")
    try:
        yield
    finally:
        replica.client.config_set("masterauth", replica.password or "")


def _id_of(node):
    return node.client.execute_command("CLUSTER", "MYID")


class _Group:
    def __enter__(self):
        with ExitStack() as stack:
            self._start(stack)
            self._form()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def _start(self, stack):
        for node in self.nodes:
            stack.enter_context(node)


class Cluster(_Group):
    """Three primaries, each with a third of the slots, and with `replicated` a replica for each."""

    def __init__(self, folder, *, replicated=False, **options):
        self._bus_ports = [free_port() for _ in range(6 if replicated else 3)]
        self.nodes = [
            RedisServer(folder / f"node-{port}", cluster_enabled="yes", cluster_port=port, **options)
            for port in self._bus_ports
        ]
        self.pairs = list(zip(self.nodes[:3], self.nodes[3:], strict=False))
        self.url = _url(self.nodes, "+cluster", password=options.get("password"))

    def _form(self):
        for index, node in enumerate(self.nodes):
            run = node.client.execute_command
            if index < 3:
                run("CLUSTER", "ADDSLOTSRANGE", SLOTS * index // 3, SLOTS * (index + 1) // 3 - 1)
            run("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
        for one, other in combinations(range(len(self.nodes)), 2):
            address = "127.0.0.1", self.nodes[other].port, self._bus_ports[other]
            self.nodes[one].client.execute_command("CLUSTER", "MEET", *address)
        for primary, replica in self.pairs:
            known = partial(self._lists, replica, _id_of(primary))
            wait_until(known, "the replica to meet its primary")
            replica.client.execute_command("CLUSTER", "REPLICATE", _id_of(primary))
        wait_until(self.is_whole, "the cluster to form")

    @staticmethod
    def _lists(node, text):
        return text in node.client.execute_command("CLUSTER", "NODES")

    def is_whole(self):
        """Every slot is served, and every node knows that each replica follows its primary."""
        roles = [roles_of(pair) for pair in self.pairs]
        return all(roles) and all(
            b"cluster_state:ok" in node.client.execute_command("CLUSTER", "INFO")
            and not self._lists(node, b"fail")
            and all(self._lists(node, b"slave " + _id_of(primary)) for primary, _ in roles)
            for node in self.nodes
        )

    def primaries(self):
        return [node for node in self.nodes if node.is_primary()]

    @contextmanager
    def second_replica(self, folder):
        """Of the first primary."""
        primary, bus_port = self.nodes[0], free_port()
        with RedisServer(folder, cluster_enabled="yes", cluster_port=bus_port) as node:
            for other, other_bus in zip(self.nodes, self._bus_ports, strict=True):
                node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, other_bus)
            wait_until(lambda: self._lists(node, _id_of(primary)), "the replica to meet its primary")
            node.client.execute_command("CLUSTER", "REPLICATE", _id_of(primary))
            yield node

    def promote(self, replica):
        replica.client.execute_command("CLUSTER", "FAILOVER")

    def owner_of(self, slot):
        port = self._owner_port(self.nodes[0], slot)
        return next(node for node in self.nodes if node.port == port)

    @staticmethod
    def _owner_port(asked, slot):
        ranges = asked.client.execute_command("CLUSTER", "SLOTS")
        return next((primary[1] for first, last, primary, *_ in ranges if first <= slot <= last), None)

    @contextmanager
    def moving(self, slot, *, to):
        """The slot is on the move within the block, and has moved after it. Yields how to move some keys."""
        source = self.owner_of(slot)
        to.client.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", _id_of(source))
        source.client.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", _id_of(to))

        def move_keys(count):
            names = source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, count)
            return names and source.client.migrate("127.0.0.1", to.port, names, 0, 30_000)

        yield move_keys
        while move_keys(100):
            pass
        for node in (to, source):
            node.client.execute_command("CLUSTER", "SETSLOT", slot, "NODE", _id_of(to))
        for node in self.nodes:
            wait_until(
                lambda n=node: self._owner_port(n, slot) == to.port, "the cluster to learn of the move"
            )


class Pair(_Group):
    """A primary and its replica, with nothing to watch them."""

    def __init__(self, folder, **options):
        self.primary = RedisServer(folder / "primary", **options)
        self.replica = RedisServer(folder / "replica", replicaof=f"127.0.0.1 {self.primary.port}", **options)
        self.nodes = [self.primary, self.replica]
        self.pairs = [(self.primary, self.replica)]
        self.url = self.primary.url

    def _form(self):
        wait_until(self.is_whole, "the replica to follow")

    def is_whole(self):
        return roles_of(self.pairs[0])

    def primaries(self):
        return [node for node in self.pairs[0] if node.is_primary()]

    def second_replica(self, folder):
        """One that sentinels never promote."""
        return RedisServer(folder, replicaof=f"127.0.0.1 {self.primary.port}", replica_priority=0)


class Sentinels(Pair):
    """A primary, its replica, and three sentinels that promote the replica after a second's silence."""

    NAME = "games"

    def __init__(self, folder, *, password=None, sentinel_password=None, certificate=None, **options):
        super().__init__(folder, password=password, certificate=certificate, **options)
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
        self.nodes += self.sentinels
        query = {"sentinel_password": sentinel_password} if sentinel_password else {}
        self.url = _url(self.sentinels, "+sentinel", f"/{self.NAME}", password=password, **query)

    def _start(self, stack):
        for node in self.pairs[0]:
            stack.enter_context(node)
        wait_until(super().is_whole, "the replica to follow")  # sentinels would look again only after 10 s
        for sentinel in self.sentinels:
            stack.enter_context(sentinel)

    def is_whole(self):
        """The replica follows, and every sentinel knows the two and its peers to be well."""
        roles = super().is_whole()
        return roles and all(self._agrees(sentinel.client, *roles) for sentinel in self.sentinels)

    def _agrees(self, sentinel, primary, replica):
        state, replicas = sentinel.sentinel_master(self.NAME), sentinel.sentinel_slaves(self.NAME)
        seen = [(each["port"], each["flags"], each["master-link-status"]) for each in replicas]
        return (state["port"], state["flags"], state["num-other-sentinels"], seen) == (
            (primary.port, "master", 2, [(replica.port, "slave", "ok")])
        )

    def hurry(self):
        """Have the sentinels look round five times as often as they do by default."""
        for sentinel in self.sentinels:
            sentinel.client.execute_command("SENTINEL", "DEBUG", "INFO-PERIOD", 2000, "PUBLISH-PERIOD", 400)

    def promote(self, _replica):
        self.sentinels[0].client.execute_command("SENTINEL", "FAILOVER", self.NAME)

    def primary_port(self):
        return self.sentinels[0].client.sentinel_master(self.NAME)["port"]
