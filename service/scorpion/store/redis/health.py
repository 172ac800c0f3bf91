"""Whether a Redis is fit to keep games."""

import hashlib
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import redis
from redis.exceptions import NoPermissionError

from scorpion.store.keys import SETTLED_UNTIL, WAKE_UP_CHANNEL
from scorpion.store.redis.address import Address, parse_address
from scorpion.store.redis.connection import STORE_ERRORS, Client, connect

OLDEST_VERSION = (7, 0)

_WAIT_SETTING = "SCORPION_REDIS_WAIT_REPLICAS"
_EMPTY_SCRIPT = b"#!lua flags=no-writes\nreturn 1"
# By a part of OpenSSL's reason. Its other reasons come from the strict checks that Python 3.13 turned on.
_CERTIFICATE_REMEDIES = {
    "self.signed|local issuer|first certificate|signature failure": (
        "add ssl_ca_certs=FILE to the Redis URL, or ssl_cert_reqs=none if the host publishes no authority"
    ),
    "mismatch": "use the certificate's name as the host, or add ssl_check_hostname=false to the Redis URL",
    "expired|not yet valid": "renew it, or correct this machine's clock",
    "": "issue a correct one, or add ssl_exclude_verify_flags=VERIFY_X509_STRICT to the Redis URL",
}


class UnfitStoreError(Exception):
    """One line that says what is wrong and what to do. It never holds a password."""


def check_store(url: str, timeout: float, wait_replicas: int | None = None) -> list[str]:
    """The ways in which this Redis may lose games. Raises UnfitStoreError if it cannot keep them at all."""
    address = parse_address(url)
    try:
        with connect(url, timeout) as client:
            _wait_while_loading(client)
            try:
                primaries = _describe_primaries(client, address)
            except redis.ResponseError:  # denied by an ACL, or renamed away
                primaries = {}
            for name, info in primaries.items():
                if fault := _fault(info, address):
                    raise UnfitStoreError(f"Redis at {name} {fault}.")
            _check_permissions(client, address)
            replicated = any(info.get("connected_slaves") for info in primaries.values())
            if wait_replicas or (wait_replicas is None and replicated):
                _check_wait(client, address)
    except STORE_ERRORS as error:
        raise UnfitStoreError(f"Redis at {address} {_explain(error, address)}.") from None
    if not primaries:
        return [
            "Redis refuses INFO to this user: check for yourself that it persists and never evicts, "
            f"and set {_WAIT_SETTING} to its number of replicas, since they cannot be counted."
        ]
    return [
        f"Redis at {name} {risk}."
        for name, info in primaries.items()
        for risk in (*_risks(info), *_replication_risks(info, address, wait_replicas))
    ]


def _wait_while_loading(client: Client) -> None:
    while True:
        with suppress(redis.BusyLoadingError):
            client.ping()
            return
        time.sleep(0.1)


def _describe_primaries(client: Any, address: Address) -> dict[str, dict[str, Any]]:
    if address.topology != "cluster":
        return {str(address): _describe(client)}
    return {node.name: _describe(client, target_nodes=node) for node in client.get_primaries()}


def _describe(client: Any, **where: Any) -> dict[str, Any]:
    info: dict[str, Any] = client.info(**where)
    with suppress(redis.ResponseError):  # a managed Redis may hide CONFIG
        info |= client.config_get("appendfsync", **where)
    return info


def _check_permissions(client: Any, address: Address) -> None:
    with _needed(address, "Scorpion's keys, which have no common prefix: allow every key with ~* in its ACL"):
        client.exists(SETTLED_UNTIL)
    with _needed(address, "running scripts: allow EVAL and EVALSHA, as +@scripting does in an ACL"):
        # With a key, as all our scripts have one: some hosts refuse a script without.
        client.eval(_EMPTY_SCRIPT, 1, SETTLED_UNTIL)
        client.evalsha(hashlib.sha1(_EMPTY_SCRIPT, usedforsecurity=False).hexdigest(), 1, SETTLED_UNTIL)
    # Since Redis 7, a new user may use no channel.
    with _needed(address, f"the channel for live events: add &{WAKE_UP_CHANNEL} and +@pubsub to its ACL"):
        client.publish(WAKE_UP_CHANNEL, "")


def _check_wait(client: Any, address: Address) -> None:
    where = {"target_nodes": client.get_primaries()[0]} if address.topology == "cluster" else {}
    try:
        client.execute_command("WAIT", 0, 1, **where)
    except redis.ResponseError:
        raise UnfitStoreError(
            f"Redis at {address} refuses WAIT, which keeps a failover from losing moves: "
            f"add +wait to the user's ACL, or accept that loss with {_WAIT_SETTING}=0."
        ) from None


@contextmanager
def _needed(address: Address, what_and_remedy: str) -> Iterator[None]:
    try:
        yield
    except redis.ResponseError as error:
        if isinstance(error, NoPermissionError) or "unknown command" in str(error):
            how = "keeps this user from" if isinstance(error, NoPermissionError) else "has no command for"
            raise UnfitStoreError(f"Redis at {address} {how} {what_and_remedy}.") from None
        raise


def _explain(error: Exception, address: Address) -> str:
    cause = " ".join(str(error).split()).rstrip(".")
    if isinstance(error.__cause__ or error, redis.AuthenticationError) or "AuthenticationError" in cause:
        return "refused the login: correct the user and password in the Redis URL"
    if isinstance(error, NoPermissionError):
        return f"denies this user a command ({cause}): allow it in the user's ACL"
    if refused := re.search(r"certificate verify failed: (.*?)\.? \(_ssl", cause):
        remedy = next(it for sign, it in _CERTIFICATE_REMEDIES.items() if re.search(sign, refused[1]))
        return f'has a certificate that OpenSSL refuses ("{refused[1]}"): {remedy}'
    if "DB index is out of range" in cause:
        return "has no database of that number: correct it in the Redis URL"
    if "Cluster mode is not enabled" in cause:
        return "is not a cluster: take +cluster out of the Redis URL"
    if isinstance(error, redis.sentinel.MasterNotFoundError):
        return "has no sentinel that knows a living primary of that name: start one, or correct the Redis URL"
    if "Error compiling script" in cause:
        return "cannot run Scorpion's scripts: use 7.0 or later, or Valkey"
    if isinstance(error, redis.ResponseError):
        return f"refuses a command that Scorpion needs ({cause})"
    if not address.tls and re.search("closed by server|reset by peer", cause):
        return f"hangs up ({cause}): if it needs TLS, begin the Redis URL with rediss"
    return f"does not answer ({cause}): start it, or correct the Redis URL"


def _fault(info: dict[str, Any], address: Address) -> str | None:
    version = str(info.get("redis_version", "7.0"))
    if tuple(int(part) for part in version.split(".")[:2]) < OLDEST_VERSION:
        return f"is version {version}: use 7.0 or later, or Valkey"
    if "sentinel_masters" in info:
        return "is a sentinel: write the Redis URL as redis+sentinel://host:port/name"
    if info.get("cluster_enabled") and address.topology != "cluster":
        return "is part of a cluster: begin the Redis URL with redis+cluster://"
    if info.get("role") == "slave":
        return "is a replica: give the primary's address in the Redis URL"
    return None


def _risks(info: dict[str, Any]) -> list[str]:
    risks = []
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        risks.append(f"may evict games (its maxmemory-policy is {policy}): set maxmemory-policy noeviction")
    if not info.get("aof_enabled"):
        risks.append(
            "does not persist each write, so a restart loses games: set appendonly yes, "
            "or rely on replicas where the host has no such setting"
        )
    elif (pace := info.get("appendfsync", "always")) != "always":
        risks.append(f"may lose the newest moves (its appendfsync is {pace}): set appendfsync always")
    return risks


def _replication_risks(info: dict[str, Any], address: Address, wait_replicas: int | None) -> list[str]:
    if wait_replicas is None:
        return []
    replicas = info.get("connected_slaves", 0)
    if replicas < wait_replicas:
        return [
            f"has {replicas} of the {wait_replicas} replicas that each write waits for, so writes get a 503: "
            f"start a replica, or lower {_WAIT_SETTING}"
        ]
    if not wait_replicas and (replicas or address.topology == "sentinel"):
        return [f"is replicated, so a failover may lose the newest moves: unset {_WAIT_SETTING}"]
    return []
