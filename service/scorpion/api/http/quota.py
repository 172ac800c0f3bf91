"""Whom a request counts against under its route's rate limit, and what the reply says of that limit."""

from scorpion.api.http.fair_queue import Lane
from scorpion.api.http.middleware import EXTRA_HEADERS
from scorpion.api.http.rate_limits import Limiter
from scorpion.api.http.rates import Policy
from scorpion.api.http.routing import Call
from scorpion.refusals import Refusal
from scorpion.usecases.callers import identify

# Anyone can get a token, so what makes one counts against the address.
_BY_ADDRESS = frozenset(["signups", "guests", "wrong_codes"])


class Quota:
    def __init__(self, limiter: Limiter, policy: Policy) -> None:
        self._limiter = limiter
        self._policy = policy

    def charge(self, call: Call, policy: Policy | None = None) -> Lane:
        """Count the request, before its token has been checked. Refuses it if the quota is used up."""
        policy, credential = policy or self._policy, call.credential
        client = call.address if policy in _BY_ADDRESS else call.client
        if self._limiter.doubts(policy, client, call.address):
            identify(call.services, credential)
        elif credential and credential.for_guest and policy not in _BY_ADDRESS:
            client = self._guests_client(call, policy, client)
        call.quota, call.charged_to = self, client
        self.count(call, policy, client)
        return policy, client

    def _guests_client(self, call: Call, policy: Policy, client: str) -> str:
        """A guest that was named on another worker must not be refused for what its address has used."""
        used, _ = self._limiter.used(policy, client)
        if client == call.address and used >= self._limiter.rates[policy].requests:
            identify(call.services, call.credential)
        return call.client

    def charge_wrong_token(self, call: Call) -> None:
        """Move the count to the address, or every made-up token would bring a new quota."""
        if call.charged_to != call.address:
            self._limiter.disown(self._policy, call.client, call.address)
            self.count(call, self._policy, call.address)

    def refund(self, call: Call) -> None:
        assert call.charged_to is not None
        self._limiter.refund(self._policy, call.charged_to)

    def count(self, call: Call, policy: Policy, client: str) -> None:
        """The reply names the first limit that counted the request, or the one that refused it."""
        quota, seconds = self._limiter.rates[policy]
        remaining, reset = self._limiter.count(policy, client)
        headers = call.environ[EXTRA_HEADERS]
        if remaining < 0 or policy == self._policy or "RateLimit" not in headers:
            headers["RateLimit-Policy"] = f'"{policy}";q={quota};w={seconds}'
            headers["RateLimit"] = f'"{policy}";r={max(remaining, 0)};t={reset}'
        if remaining < 0:
            headers["Retry-After"] = str(reset)
            raise Refusal("rate_limited", f"The limit on {policy} is {quota:,} in {seconds} seconds.")
