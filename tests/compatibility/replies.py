"""Recording a server's replies, and finding where another server's differ."""

import json
from typing import NamedTuple

import httpx


class Request(NamedTuple):
    method: str
    path: str
    token: str | None = None
    body: dict | None = None
    key: str | None = None
    accept: str | None = None


class Visitor:
    def __init__(self, url):
        self.url = url
        self._http = httpx.Client(base_url=url, timeout=120, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._http.close()

    def reply_to(self, request):
        headers = {
            "Authorization": request.token and f"Bearer {request.token}",
            "Idempotency-Key": request.key,
            "Accept": request.accept,
        }
        given = {name: value for name, value in headers.items() if value}
        response = self._http.request(request.method, request.path, json=request.body, headers=given)
        media_type = response.headers.get("Content-Type", "")
        return {
            "status": response.status_code,
            "media_type": media_type,
            "location": response.headers.get("Location"),
            "body": _body_of(response, media_type),
        }

    def call(self, *request, **more):
        """The body of a reply that must be a success."""
        reply = self.reply_to(Request(*request, **more))
        assert reply["status"] < 300, (request, reply)
        return reply["body"]

    def record(self, requests):
        return [(request, self.reply_to(request)) for request in requests]

    def differences_from(self, recording, ignoring=(), *, is_older=False):
        """Send each request again. A line for each place where the reply is not the recorded one.

        If this server `is_older` than the recorded one, it may lack fields, in place of adding them.
        """
        step = -1 if is_older else 1
        return [
            f"{request.method} {request.path}: {difference}"
            for request, earlier in recording
            for difference in differences(*(earlier, self.reply_to(request))[::step], ignoring)
        ]


def _body_of(response, media_type):
    if "ndjson" in media_type:
        return [json.loads(line) for line in response.content.splitlines()]
    return response.json() if "json" in media_type else response.text


def differences(old, new, ignoring=(), at=""):
    """Objects may gain fields. The fields named in `ignoring` may change their value, but not their type."""
    if type(old) is not type(new):
        yield f"{at} was {old!r:.200}, and is {new!r:.200}"
    elif at.rpartition("/")[2] in ignoring:
        return
    elif isinstance(old, dict):
        for name in old:
            if name in new:
                yield from differences(old[name], new[name], ignoring, f"{at}/{name}")
            else:
                yield f"{at}/{name} has gone"
    elif isinstance(old, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, ignoring, f"{at}/{index}")
    elif isinstance(old, list):
        yield f"{at} had {len(old)} items, and has {len(new)}"
    elif old != new:
        yield f"{at} was {old!r:.200}, and is {new!r:.200}"
