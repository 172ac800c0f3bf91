"""Callers in Python, for what wrk cannot do: keeping to Retry-After, or sending a fixed list exactly once."""

import json
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle
from typing import Any, NamedTuple

from benchmarks.harness.stack import Target
from benchmarks.harness.wrk import FailedRunError


class Post(NamedTuple):
    path: str
    token: str | None = None
    body: object = None


class Answer(NamedTuple):
    status: int
    retry_after: int
    document: Any


def get(target: Target, path: str) -> Any:
    with _connect(target) as connection:
        connection.request("GET", path)
        return json.load(connection.getresponse())


def send_all(target: Target, posts: Sequence[Post], connections: int) -> list[Any]:
    """The replies, in order. Each must be a success."""

    def send_share(first: int) -> list[Answer]:
        with _connect(target) as connection:
            return [_send(connection, post) for post in posts[first::connections]]

    with ThreadPoolExecutor(connections) as pool:
        shares = list(pool.map(send_share, range(connections)))
    answers = [shares[at % connections][at // connections] for at in range(len(posts))]
    if refused := [answer.document for answer in answers if answer.status >= 300]:
        raise FailedRunError(f"{len(refused)} requests were refused, the first with {refused[0]}")
    return [answer.document for answer in answers]


def send_until_refused(target: Target, post: Post, connections: int) -> Counter[int]:
    """How often each status came."""

    def repeat(_connection: int) -> list[int]:
        with _connect(target) as connection:
            statuses = [_send(connection, post).status]
            while statuses[-1] < 300:
                statuses.append(_send(connection, post).status)
            return statuses

    with ThreadPoolExecutor(connections) as pool:
        return Counter(status for statuses in pool.map(repeat, range(connections)) for status in statuses)


@contextmanager
def insisting(target: Target, callers: Sequence[Sequence[Post]]) -> Iterator[Counter[int]]:
    """Each caller repeats its posts on one connection, and waits when told to. Counts come at the end."""
    stop, statuses = threading.Event(), Counter[int]()

    def insist(posts: Sequence[Post]) -> list[int]:
        seen, coming = [], cycle(posts)
        with _connect(target) as connection:
            while not stop.is_set():
                answer = _send(connection, next(coming))
                seen.append(answer.status)
                stop.wait(answer.retry_after)
        return seen

    with ThreadPoolExecutor(len(callers)) as pool:
        results = pool.map(insist, callers)
        try:
            yield statuses
        finally:
            stop.set()
        for seen in results:
            statuses.update(seen)


def _connect(target: Target) -> closing[HTTPConnection]:
    return closing(HTTPConnection("127.0.0.1", target.port, timeout=120))


def _send(connection: HTTPConnection, post: Post) -> Answer:
    headers = {"Authorization": f"Bearer {post.token}"} if post.token else {}
    connection.request("POST", post.path, json.dumps(post.body or {}).encode(), headers)
    reply = connection.getresponse()
    return Answer(reply.status, int(reply.headers.get("Retry-After", 0)), json.loads(reply.read()))
