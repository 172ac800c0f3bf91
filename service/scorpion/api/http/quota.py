"""Whom a request counts against under its route's rate limit, and what the reply says of that limit."""

from collections.abc import Iterator
from contextlib import contextmanager

from scorpion.api.http.auth import credential_in
from scorpion.api.http.fair_queue import Lane
from scorpion.api.http.middleware import EXTRA_HEADERS
from scorpion.api.http.proxies import ASSUMED_PROXY
from scorpion.api.http.rate_limits import Limiter
from scorpion.api.http.rates import Policy
from scorpion.api.http.routing import Call
from scorpion.refusals import NotFound, Refusal
from scorpion.usecases.players.callers import identify

# Anyone can get a token, so what makes one counts against the address.
_BY_ADDRESS = frozenset(["signups", "guests", "wrong_codes"])


def identify_client(call: Call) -> None:
    """A good token has quotas of its own, unless it is a guest's. Any other request has its address's.

    A worker looks a token up once, which saves every later move a round trip. The handler checks it afresh.
    """
    credential, limiter, policy = credential_in(call.environ), call.limiter, call.policy
    call.credential = credential
    if credential is None:
        return
    is_guest = call.services.known_tokens.get(credential.digest)
    # A guest may have been named on another worker, and must then not be refused for its address.
    if is_guest is None or (is_guest and limiter and policy and limiter.is_spent(policy, call.address)):
        caller = identify(call.services, credential)
        is_guest = caller is not None and caller.guest
    if not is_guest and policy not in _BY_ADDRESS:
        call.client = credential.digest.hex()


def charge(call: Call, policy: Policy | None) -> Lane | None:
    """Count the request, or refuse it if the quota is used up."""
    if call.limiter is None or policy is None:
        return None
    _count(call, call.limiter, policy, call.client)
    return policy, call.client


def charge_address(call: Call, policy: Policy) -> None:
    """Count the request against its address under a second limit, or refuse it."""
    if call.limiter:
        _count(call, call.limiter, policy, call.address)


def charge_more(call: Call, policy: Policy, amount: int) -> None:
    """For work that turns out larger than one request. It refuses nothing."""
    if call.limiter and amount:
        call.limiter.count(policy, call.client, amount)


@contextmanager
def counting_wrong_codes(call: Call) -> Iterator[None]:
    """Each try is counted beforehand, or many at once would all pass. Only a 404 stays counted."""
    counted: dict[Policy, str] = {"wrong_codes": call.address}
    try:
        if call.limiter and (proxy := call.environ.get(ASSUMED_PROXY)):
            _count(call, call.limiter, "proxied_codes", proxy)
            counted["proxied_codes"] = proxy
        yield
    except NotFound:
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
