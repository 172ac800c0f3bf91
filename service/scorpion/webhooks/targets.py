"""Reading a webhook's URL."""

import re
from ipaddress import ip_address
from typing import NamedTuple

import httpx

from scorpion.model.webhooks import MAX_URL_LENGTH
from scorpion.rules.typed import Misread
from scorpion.webhooks.addresses import is_public
from scorpion.words.sentences import say

_HOST_NAME = re.compile(r"(?=.{1,254}$)(?:[a-z0-9_-]{1,63}\.)*([a-z0-9_-]{1,63})\.?")
# Resolvers read 127.1, 0x7f000001 and the like as addresses, and not all in the same way.
_NUMBER = re.compile(r"[0-9]+|0x[0-9a-f]*")


class Target(NamedTuple):
    url: str
    tls: bool
    host: str
    port: int
    authority: bytes  # for the Host header
    path: bytes

    @property
    def is_address(self) -> bool:
        try:
            ip_address(self.host)
        except ValueError:
            return False
        return True

    @property
    def is_plainly_private(self) -> bool:
        """What can be told without a look-up. Any other name is judged at each delivery."""
        if self.is_address:
            return not is_public(self.host)
        return self.host.rstrip(".").rpartition(".")[2] == "localhost"


def parse_target(text: str) -> Target:
    try:
        url = httpx.URL(text.strip())
        tls, host = url.scheme == "https", url.raw_host.decode("ascii").lower()
    except (httpx.InvalidURL, ValueError):
        raise Misread(say("bad_url")) from None
    if url.scheme not in ("http", "https") or not host:
        raise Misread(say("bad_url.scheme"))
    if url.userinfo:
        raise Misread(say("bad_url.user"))
    if url.fragment:
        raise Misread(say("bad_url.fragment"))
    if url.port is not None and not 0 < url.port < 65536:
        raise Misread(say("bad_url.port"))
    if len(str(url)) > MAX_URL_LENGTH:
        raise Misread(say("too_long.encoded", max=MAX_URL_LENGTH))
    target = Target(str(url), tls, host, url.port or (443 if tls else 80), url.netloc, url.raw_path)
    name = _HOST_NAME.fullmatch(host)
    if "%" in host or not (target.is_address or (name and not _NUMBER.fullmatch(name[1]))):
        raise Misread(say("bad_url.host"))
    return target
