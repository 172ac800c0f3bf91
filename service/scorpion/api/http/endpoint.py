"""Serving a declared route: limits, the caller, the request's checks, the handler, the reply's check."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl
from wsgiref.types import StartResponse, WSGIEnvironment

import orjson
from flask import Response, request
from marshmallow import Schema, ValidationError
from werkzeug.http import parse_etags

from scorpion.api.http import body, problems
from scorpion.api.http.auth import address_in, credential_in, key_in
from scorpion.api.http.fair_queue import FairQueue, Lane
from scorpion.api.http.middleware import EXTRA_HEADERS, ROUTE
from scorpion.api.http.rate_limits import Limiter
from scorpion.api.http.rates import Policy
from scorpion.api.http.routing import Call, Reply, Route
from scorpion.api.schema.reply_check import check_reply
from scorpion.refusals import Refusal
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.usecases.callers import identify
from scorpion.usecases.services import Services

_TOKENS = {"player": "a player's token", "app": "an app's key"}


class Endpoint:
    def __init__(self, route: Route, services: Services, limiter: Limiter | None, queue: FairQueue) -> None:
        self._route = route
        self._services = services
        self._limiter = limiter
        self._queue = queue
        self._body = route.body() if route.body else None
        self._query = route.query() if route.query else None

    def __call__(self, **path: str) -> Response:
        route, environ = self._route, request.environ
        environ[ROUTE] = route.path
        call = Call(self._services, environ, None, address_in(environ))
        policy = route.policy if self._limiter else None
        address, counted = call.client, None
        try:
            if route.access != "open":
                call.credential = credential_in(environ)
            # Anyone can get a token, so sign-ups count against the address.
            if call.credential and policy != "signups":
                call.client = call.credential.digest.hex()
            if policy is None:
                return self._answer(call, path)
            assert self._limiter is not None
            if self._limiter.doubts(policy, call.client, address):
                identify(self._services, call.credential)
            counted = call.client
            self._count(call, policy)
            return self._answer(call, path, (policy, call.client))
        except Refusal as refusal:
            if self._limiter and policy and refusal.code == "unauthorized" and counted != address:
                self._limiter.disown(policy, call.client, address)
                call.client = address
                self._count(call, policy)
            raise

    def _count(self, call: Call, policy: Policy) -> None:
        assert self._limiter is not None
        quota, seconds = self._limiter.rates[policy]
        remaining, reset = self._limiter.count(policy, call.client)
        headers = call.environ[EXTRA_HEADERS]
        headers["RateLimit-Policy"] = f'"{policy}";q={quota};w={seconds}'
        headers["RateLimit"] = f'"{policy}";r={max(remaining, 0)};t={reset}'
        if remaining < 0:
            headers["Retry-After"] = str(reset)
            raise Refusal("rate_limited", f"The limit on {policy} is {quota:,} in {seconds} seconds.")

    def _answer(self, call: Call, path: dict[str, Any], lane: Lane | None = None) -> Response:
        route = self._route
        try:
            self._read(call, path)  # before queueing, or a slow upload would hold a place
        except Refusal:
            self._check_caller(call)  # a wrong token is a 401, whatever else is wrong
            raise
        if lane:
            self._queue.acquire(lane)
        try:
            if route.access != "game":
                self._check_caller(call)
            response = self._response(route.handler(call, **path))
        except STORE_ERRORS:
            if lane:
                self._queue.fail_waiting(lane)
            raise
        finally:
            if lane:
                self._queue.release(lane)
        return _conditional(call.environ, response) if route.etag else response

    def _check_caller(self, call: Call) -> None:
        call.caller = identify(self._services, call.credential)
        access = self._route.access
        if access in _TOKENS and (call.caller is None or call.caller.role != access):
            raise Refusal("forbidden" if call.caller else "unauthorized", f"This needs {_TOKENS[access]}.")

    def _read(self, call: Call, path: dict[str, Any]) -> None:
        if path and (refusal := problems.for_encoded_slash(call.environ)):
            raise refusal
        for name, field in self._route.params.items():
            try:
                path[name] = field.deserialize(path[name])
            except ValidationError as error:
                raise problems.invalid(problems.flatten({name: error.messages})) from None
        if self._query is not None:
            call.query = _load(self._query, _parameters(call.environ))
        elif call.environ.get("QUERY_STRING") and self._route.access != "open":
            # Ignoring `/resign?version=3` would drop the guard without a word.
            advice = "This route takes no query parameters." + (
                " Its fields go in the body." if self._body else ""
            )
            if errors := [(f"/{problems.escape(name)}", advice) for name in _parameters(call.environ)]:
                raise problems.invalid(errors)
        if self._body is not None:
            call.body = _load(self._body, body.parse(body.read_bytes(call.environ)))
        if self._route.idempotent:
            call.key = key_in(call.environ)

    def _response(self, answer: dict[str, Any] | Reply | Response | None) -> Response:
        if isinstance(answer, Response):
            return answer
        if answer is None:
            return without_body(204)
        document, status, headers = answer if isinstance(answer, Reply) else (answer, 200, None)
        assert self._route.reply is not None
        check_reply(self._route.reply, document)
        return JsonResponse(orjson.dumps(document), status, headers)


def _load(schema: Schema, data: Any) -> Any:
    try:
        return schema.load(data)
    except ValidationError as error:
        raise problems.invalid(problems.flatten(error.messages)) from None


def _parameters(environ: dict[str, Any]) -> dict[str, str]:
    parameters: dict[str, str] = {}
    query = environ.get("QUERY_STRING", "").encode("latin-1").decode(errors="replace")
    for name, value in parse_qsl(query, keep_blank_values=True):
        if name in parameters:
            raise problems.invalid([(f"/{problems.escape(name)}", "This parameter is given twice.")])
        # `_` is jQuery's cache buster. An empty list of friends means nobody, not everybody.
        if name != "_" and (value.strip() or name == "players"):
            parameters[name] = value
    return parameters


def _conditional(environ: dict[str, Any], response: Response) -> Response:
    tag = hashlib.blake2b(response.get_data(), digest_size=12).hexdigest()
    if parse_etags(environ.get("HTTP_IF_NONE_MATCH")).contains_weak(tag):
        response = without_body(304)
    response.headers["ETag"] = f'"{tag}"'
    response.headers["Vary"] = "Accept, Authorization"
    environ[EXTRA_HEADERS]["Cache-Control"] = "private, no-cache"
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
