"""Calling a server that keeps failing, as the docs tell a client to."""

import json
import threading
import time
from collections import Counter
from http.client import HTTPConnection, HTTPException

PATIENCE_SECONDS = 180


class TooLateError(Exception):
    """The time of a game or a tournament ran out before the request got through."""


class Counts:
    """Shared by every thread of a run."""

    def __init__(self):
        self._counts, self._lock = Counter(), threading.Lock()

    def add(self, what, count=1):
        with self._lock:
            self._counts[what] += count

    def __getitem__(self, what):
        return self._counts[what]

    def items(self):
        with self._lock:
            return sorted(self._counts.items())


def outcome_of(status, headers, body):
    """A caller that sends only good requests may get a success, or a problem document that says to wait."""
    if 200 <= status < 300:
        return "success"
    assert headers.get("Content-Type") == "application/problem+json", f"not a problem: {status} {body!r}"
    problem = json.loads(body)
    assert problem.keys() >= {"type", "title", "status", "detail", "code"}, f"not a problem: {problem}"
    assert (status, problem["status"], problem["code"]) == (503, 503, "unavailable"), f"refused: {problem}"
    assert "Retry-After" in headers, f"no Retry-After: {problem}"
    return "503"


class Wire:
    def __init__(self, port, counts, *, proxied=False):
        self._proxied = proxied
        self._connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
        self._counts = counts

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._connection.close()

    def call(self, method, path, token=None, body=None, key=None, *, too_late=()):
        """Repeat the request until it succeeds, or is refused with a code in `too_late`."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"Idempotency-Key": key} if key else {}
        data = None if body is None else json.dumps(body).encode()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                self._connection.request(method, path, data, headers)
                reply = self._connection.getresponse()
                text = reply.read()
                if too_late and reply.status in (409, 422) and json.loads(text)["code"] in too_late:
                    self._counts.add("reply: too late")
                    raise TooLateError
                is_proxys = self._proxied and reply.status == 502
                outcome = "502" if is_proxys else outcome_of(reply.status, reply.headers, text)
            except (ConnectionError, HTTPException):  # not a timeout: a caller is never left hanging
                self._connection.close()
                outcome = "dropped connection"
            self._counts.add(f"reply: {outcome}")
            if outcome == "success":
                return json.loads(text)
            time.sleep(0.05)  # sooner than Retry-After, to be in the thick of the recovery
        raise AssertionError(f"{method} {path} did not succeed in {PATIENCE_SECONDS} s")

    def items(self, path, token=None):
        """Every page of a list. The path has a query already."""
        found, cursor = [], ""
        while True:
            page = self.call("GET", f"{path}&cursor={cursor}", token)
            found += page["items"]
            cursor = page["next_cursor"]
            if not cursor or not page["items"]:
                return found
