"""Whom a request counts against under its route's rate limit, and what the reply says of that limit."""

from scorpion.api.http.fair_queue import Lane
from scorpion.api.http.middleware import EXTRA_HEADERS
from scorpion.api.http.rate_limits import Limiter
from scorpion.api.http.rates import Policy
from scorpion.api.http.routing import Call
from scorpion.refusals import Refusal
from scorpion.usecases.callers import identify


class Quota:
    def __init__(self, limiter: Limiter, policy: Policy) -> None:
        self._limiter = limiter
        self._policy = policy

    def charge(self, call: Call) -> Lane:
        """Count the request, before its token has been checked. Refuses it if the quota is used up."""
        # Anyone can get a token, so sign-ups count against the address.
        client = call.address if self._policy == "signups" else call.client
        if self._limiter.doubts(self._policy, client, call.address):
            identify(call.services, call.credential)
        self._count(call, client)
        return self._policy, client

    def charge_wrong_token(self, call: Call) -> None:
        """Move the count to the address, or every made-up token would bring a new quota."""
        if call.charged_to != call.address:
            self._limiter.disown(self._policy, call.client, call.address)
            self._count(call, call.address)

    def _count(self, call: Call, client: str) -> None:
        policy, call.charged_to = self._policy, client
        quota, seconds = self._limiter.rates[policy]
        remaining, reset = self._limiter.count(policy, client)
        headers = call.environ[EXTRA_HEADERS]
        headers["RateLimit-Policy"] = f'"{policy}";q={quota};w={seconds}'
        headers["RateLimit"] = f'"{policy}";r={max(remaining, 0)};t={reset}'
        if remaining < 0:
            headers["Retry-After"] = str(reset)
            raise Refusal("rate_limited", f"The limit on {policy} is {quota:,} in {seconds} seconds.")
