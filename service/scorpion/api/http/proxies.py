"""Serving behind a proxy, and under a URL prefix."""

import re
from collections.abc import Iterable
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import structlog

ASSUMED_PROXY = "scorpion.proxy"  # in the WSGI environment: a peer that was trusted with no setting

_PLAIN_PATH = re.compile(r"(/[\w~-][\w.~-]*)+", re.ASCII)
_FORWARDING = frozenset(
    "HTTP_" + name.upper().replace("-", "_")
    for name in (
        *("X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Prefix", "X-Forwarded-Proto"),
        *("Forwarded", "Via", "X-Real-IP", "CF-Connecting-IP", "True-Client-IP"),
    )
)
_ADVICE = (
    "If it is your proxy, its callers share one address's limits: "
    "have it send X-Forwarded-For, and set SCORPION_TRUSTED_PROXIES."
)
_PRIVATE = [
    *map(ip_network, ["10.0.0.0/8", "100.64.0.0/10", "169.254.0.0/16", "172.16.0.0/12", "192.168.0.0/16"]),
    *map(ip_network, ["fc00::/7", "fe80::/10"]),
]


def trust_proxies(app: WSGIApplication, given: int | None) -> WSGIApplication:
    """Takes the caller's address from X-Forwarded-For, and a stripped prefix from X-Forwarded-Prefix.

    If it is not `given` how many proxies there are, it trusts one on this machine.
    """
    warned = False

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        nonlocal warned
        if not environ.keys().isdisjoint(_FORWARDING):
            peer = environ.get("REMOTE_ADDR") or ""
            count = int(_is_this_machine(peer)) if given is None else given
            if count:
                _believe(environ, count)
                environ[ASSUMED_PROXY] = None if given else peer or "unix"
            if not (warned or (count and "HTTP_X_FORWARDED_FOR" in environ)):
                warned = True
                structlog.get_logger().warning("proxy_not_trusted", peer=peer, detail=_ADVICE)
        return app(environ, start_response)

    return serve


def _believe(environ: WSGIEnvironment, count: int) -> None:
    # Not werkzeug's ProxyFix: it honours quotes, so a caller's open quote would hide what a proxy added.
    addresses = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
    if len(addresses) >= count and (address := addresses[-count].strip(' \t"')):
        environ["REMOTE_ADDR"] = address
    # A proxy may pass the caller's own header on, so it must not be able to name another site.
    prefix = environ.get("HTTP_X_FORWARDED_PREFIX", "").rstrip("/")
    if prefix and _PLAIN_PATH.fullmatch(prefix):
        environ["SCRIPT_NAME"] = prefix


def is_direct_and_private(environ: WSGIEnvironment) -> bool:
    peer = environ.get("REMOTE_ADDR") or ""
    return environ.keys().isdisjoint(_FORWARDING) and (
        _is_this_machine(peer) or any(_parsed(peer) in network for network in _PRIVATE)
    )


@lru_cache(maxsize=256)
def _is_this_machine(peer: str) -> bool:
    """A unix socket's peer has no address."""
    try:
        return _parsed(peer).is_loopback
    except ValueError:
        return True


def _parsed(peer: str) -> IPv4Address | IPv6Address:
    address = ip_address(peer)
    return getattr(address, "ipv4_mapped", None) or address


def prefix_of(environ: WSGIEnvironment) -> str:
    """What stands before our paths in the caller's URLs: empty, or like `/solitaire`."""
    return quote(environ.get("SCRIPT_NAME", "").rstrip("/"), safe="/%")


def with_prefixed_location(headers: list[tuple[str, str]], environ: WSGIEnvironment) -> list[tuple[str, str]]:
    return [(name, prefix_of(environ) + value if name == "Location" else value) for name, value in headers]
