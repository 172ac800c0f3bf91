"""Serving a declared route: identify the caller, charge the request, read it, handle it, check the reply."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import nullcontext
from threading import Lock
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import orjson
from cachetools import LRUCache, cached
from flask import Response, request

from scorpion.api.http import etags, quota
from scorpion.api.http.auth import address_in
from scorpion.api.http.fair_queue import FairQueue, Lane
from scorpion.api.http.media import CSV, prefers
from scorpion.api.http.middleware import EXTRA_HEADERS, ROUTE
from scorpion.api.http.rate_limits import Limiter
from scorpion.api.http.rates import EXPORTS
from scorpion.api.http.request import RequestReader
from scorpion.api.http.routing import Answer, Call, Reply, Route
from scorpion.api.http.storage_limits import storing
from scorpion.api.schema.reply_check import check_reply
from scorpion.refusals import Refusal
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.store.redis.replicas import must_wait
from scorpion.usecases.players.callers import identify
from scorpion.usecases.repeatable import Repeatable
from scorpion.usecases.services import Services
from scorpion.words.sentences import say

_TOKENS = {"player": "token_needed.player", "app": "token_needed.app", "token": "token_needed"}
# Of repeatable replies, for each route. A short one counts for more, since its key takes room too.
_KEPT_BYTES, _LEAST_BYTES = 2**21, 2**12


class Endpoint:
    def __init__(self, route: Route, services: Services, limiter: Limiter | None, queue: FairQueue) -> None:
        self._route = route
        self._services = services
        self._reader = RequestReader(route)
        self._limiter = limiter
        self._queue = queue
        bodies = LRUCache[Hashable, bytes](_KEPT_BYTES, lambda body: max(len(body), _LEAST_BYTES))
        self._kept_body = cached(bodies, key=lambda it: it.key, lock=Lock())(lambda it: self._body(it.make()))

    def __call__(self, **path: Any) -> Response:
        environ = request.environ
        environ[ROUTE] = self._route.path
        # A read acknowledges nothing, so it goes on without the replicas. This lasts while a reply streams.
        must_wait.set(self._route.method != "GET")
        is_export = CSV in self._route.other_media and prefers(environ, CSV)
        policy = EXPORTS if is_export else self._route.policy
        address = address_in(environ)
        call = Call(self._services, environ, address, address, self._limiter, policy)
        try:
            if self._route.access != "open":
                quota.identify_client(call)
        except Refusal:
            quota.charge(call, policy)  # to the address, or every made-up token would bring a new quota
            raise
        policy_for_body = self._route.policy_for_body
        lane = None if policy_for_body else quota.charge(call, policy)
        try:
            self._reader.read(call, path)  # before queueing, or a slow upload would hold a place
        except Refusal:
            self._check_caller(call)  # a wrong token is a 401, whatever else is wrong
            raise
        finally:
            if policy_for_body:
                lane = quota.charge(call, policy if call.body is None else policy_for_body(call.body))
        response = self._handle_in_queue(lane, call, path) if lane else self._handle(call, path)
        if self._route.etag is None or is_export:
            return response
        return _conditional(environ, response, self._route.etag == "shared" and call.credential is None)

    def _handle_in_queue(self, lane: Lane, call: Call, path: dict[str, Any]) -> Response:
        self._queue.acquire(lane)
        try:
            return self._handle(call, path)
        except STORE_ERRORS:
            self._queue.fail_waiting(lane)
            raise
        finally:
            self._queue.release(lane)

    def _handle(self, call: Call, path: dict[str, Any]) -> Response:
        if self._route.access != "game":  # a game's use case checks the token as it loads the game
            self._check_caller(call)
        with storing(call, self._route.stores) if self._route.stores else nullcontext():
            answer = self._route.handler(call, **path)
        return self._response(answer)

    def _check_caller(self, call: Call) -> None:
        call.caller = identify(self._services, call.credential)
        access = self._route.access
        if access in _TOKENS and (call.caller is None or access not in (call.caller.role, "token")):
            raise Refusal("forbidden" if call.caller else "unauthorized", say(_TOKENS[access]))

    def _response(self, answer: Answer) -> Response:
        if isinstance(answer, Response):
            return answer
        if answer is None:
            return without_body(204)
        if isinstance(answer, Repeatable):
            return JsonResponse(self._kept_body(answer), 200, None)
        document, status, headers = answer if isinstance(answer, Reply) else (answer, 200, None)
        return JsonResponse(self._body(document), status, headers)

    def _body(self, document: dict[str, Any]) -> bytes:
        assert self._route.reply is not None
        check_reply(self._route.reply, document)
        return orjson.dumps(document)


def _conditional(environ: dict[str, Any], response: Response, is_shared: bool) -> Response:
    tag = etags.tag_of(response.get_data())
    etags.check_if_match(environ, [tag])
    if request.if_none_match.contains_weak(tag):
        response = without_body(304)
    response.headers["ETag"] = f'"{tag}"'
    response.headers["Vary"] = "Accept, Authorization"
    environ[EXTRA_HEADERS]["Cache-Control"] = "max-age=0, s-maxage=5" if is_shared else "private, no-cache"
    return response


class JsonResponse(Response):
    """Its body and headers are complete, so it skips the second look that werkzeug gives both."""

    def __init__(self, body: bytes, status: int, headers: Mapping[str, str] | None) -> None:
        super().__init__(body, status, headers, content_type="application/json")
        self._body = body

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_response(self.status, self.headers.to_wsgi_list())
        return () if environ["REQUEST_METHOD"] == "HEAD" else (self._body,)


def without_body(status: int) -> Response:
    response = Response(status=status)
    del response.headers["Content-Type"]
    return response
