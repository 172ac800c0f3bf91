"""Whom a request counts against under its route's rate limit, and what the reply says of that limit."""

from collections.abc import Iterator
from contextlib import contextmanager

from scorpion.api.http.fair_queue import Lane
from scorpion.api.http.middleware import EXTRA_HEADERS
from scorpion.api.http.proxies import ASSUMED_PROXY
from scorpion.api.http.rate_limits import Limiter
from scorpion.api.http.rates import Policy
from scorpion.api.http.routing import Call
from scorpion.refusals import Refusal
from scorpion.usecases.players.callers import identify

# Anyone can get a token, so what makes one counts against the address.
_BY_ADDRESS = frozenset(["signups", "guests", "wrong_codes"])


def charge(call: Call, policy: Policy | None = None) -> Lane | None:
    """Count the request, before its token has been checked. Refuses it if the quota is used up."""
    limiter, policy, credential = call.limiter, policy or call.policy, call.credential
    if limiter is None or policy is None:
        return None
    client = call.address if policy in _BY_ADDRESS else call.client
    if limiter.doubts(policy, client, call.address):
        identify(call.services, credential)
    elif credential and credential.for_guest and policy not in _BY_ADDRESS:
        # A guest that was named on another worker must not be refused for what its address has used.
        if client == call.address and limiter.used(policy, client)[0] >= limiter.rates[policy].requests:
            identify(call.services, credential)
        client = call.client
    call.charged_to = client
    _count(call, limiter, policy, client)
    return policy, client


def charge_address(call: Call, policy: Policy) -> None:
    """Count the request against its address under a second limit, or refuse it."""
    if call.limiter:
        _count(call, call.limiter, policy, call.address)


def charge_more(call: Call, policy: Policy, amount: int) -> None:
    """For work that turns out larger than one request. It refuses nothing."""
    if call.limiter and call.charged_to and amount:
        call.limiter.count(policy, call.charged_to, amount)


def charge_wrong_token(call: Call) -> None:
    """Move the count to the address, or every made-up token would bring a new quota."""
    if call.limiter and call.policy and call.charged_to != call.address:
        call.limiter.disown(call.policy, call.client, call.address)
        charge_address(call, call.policy)


@contextmanager
def counting_wrong_codes(call: Call) -> Iterator[None]:
    """Each try is counted beforehand, or many at once would all pass. Only a 404 stays counted."""
    counted: dict[Policy, str] = {"wrong_codes": call.address}
    try:
        if call.limiter and (proxy := call.environ.get(ASSUMED_PROXY)):
            _count(call, call.limiter, "proxied_codes", proxy)
            counted["proxied_codes"] = proxy
        yield
    except Refusal as refusal:
        if refusal.code == "not_found":
            counted.clear()
        raise
    finally:
        if call.limiter:
            for policy, client in counted.items():
                call.limiter.refund(policy, client)


def _count(call: Call, limiter: Limiter, policy: Policy, client: str) -> None:
    """The reply names the first limit that counted the request, or the one that refused it."""
    quota, seconds = limiter.rates[policy]
    remaining, reset = limiter.count(policy, client)
    headers = call.environ[EXTRA_HEADERS]
    if remaining < 0 or policy == call.policy or "RateLimit" not in headers:
        headers["RateLimit-Policy"] = f'"{policy}";q={quota};w={seconds}'
        headers["RateLimit"] = f'"{policy}";r={max(remaining, 0)};t={reset}'
    if remaining < 0:
        headers["Retry-After"] = str(reset)
        raise Refusal("rate_limited", f"The limit on {policy} is {quota:,} in {seconds} seconds.")
