"""Whether a Redis is fit to keep games."""

import time
from contextlib import suppress
from typing import Any

import redis
from redis.exceptions import NoPermissionError

from scorpion.store.keys import WAKE_UP_CHANNEL
from scorpion.store.redis.address import Address, parse_address
from scorpion.store.redis.connection import STORE_ERRORS, Client, connect

OLDEST_VERSION = (7, 0)


class UnfitStoreError(Exception):
    """One line that says what is wrong and what to do. It never holds a password."""


def check_store(url: str, timeout: float) -> list[str]:
    """The ways in which this Redis may lose games. Raises UnfitStoreError if it cannot keep them at all."""
    address = parse_address(url)
    try:
        with connect(url, timeout) as client:
            _wait_while_loading(client)
            try:
                primaries = _describe_primaries(client, address)
            except NoPermissionError:
                primaries = {}
            for name, info in primaries.items():
                if fault := _fault(info, address):
                    raise UnfitStoreError(f"Redis at {name} {fault}.")
            _check_channel(client, address)
    except STORE_ERRORS as error:
        raise UnfitStoreError(f"Redis at {address} {_explain(error)}.") from None
    if not primaries:
        return ["Redis refuses INFO to this user: check for yourself that it persists and never evicts."]
    return [f"Redis at {name} {risk}." for name, info in primaries.items() for risk in _risks(info)]


def _wait_while_loading(client: Client) -> None:
    while True:
        try:
            client.ping()
        except redis.BusyLoadingError:
            time.sleep(0.1)
        else:
            return


def _describe_primaries(client: Any, address: Address) -> dict[str, dict[str, Any]]:
    if address.topology != "cluster":
        return {str(address): _describe(client)}
    return {node.name: _describe(client, target_nodes=node) for node in client.get_primaries()}


def _describe(client: Any, **where: Any) -> dict[str, Any]:
    info: dict[str, Any] = client.info(**where)
    with suppress(redis.ResponseError):  # a managed Redis may hide CONFIG
        info |= client.config_get("appendfsync", **where)
    return info


def _check_channel(client: Client, address: Address) -> None:
    """Since Redis 7, a new user may use no channel."""
    try:
        client.publish(WAKE_UP_CHANNEL, "")
    except NoPermissionError:
        raise UnfitStoreError(
            f"Redis at {address} keeps this user from the channel for live events: "
            f"add &{WAKE_UP_CHANNEL} and +@pubsub to its ACL."
        ) from None


def _explain(error: Exception) -> str:
    cause = str(error)
    if isinstance(error.__cause__ or error, redis.AuthenticationError) or "AuthenticationError" in cause:
        return "refused the login: correct the user and password in the Redis URL"
    if "CERTIFICATE_VERIFY_FAILED" in cause:
        return "has a certificate that is not trusted for that host: add ssl_ca_certs=FILE to the Redis URL"
    if "DB index is out of range" in cause:
        return "has no database of that number: correct it in the Redis URL"
    if "Cluster mode is not enabled" in cause:
        return "is not a cluster: take +cluster out of the Redis URL"
    if isinstance(error, redis.sentinel.MasterNotFoundError):
        return "has no sentinel that knows a living primary of that name: start one, or correct the Redis URL"
    return f"does not answer ({' '.join(cause.split()).rstrip('.')}): start it, or correct the Redis URL"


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
        risks.append("does not persist each write, so a restart loses games: set appendonly yes")
    elif (pace := info.get("appendfsync", "always")) != "always":
        risks.append(f"may lose the newest moves (its appendfsync is {pace}): set appendfsync always")
    return risks
