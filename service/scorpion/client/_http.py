"""Requests over kept connections, repeated after a passing failure."""

import operator
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from http.cookiejar import CookieJar
from typing import Any, TypeVar, cast
from urllib.parse import quote

import httpx
import msgspec

from scorpion.client._errors import (
    ApiError,
    ConnectionFailed,
    NotFound,
    RateLimited,
    ScorpionError,
    Unauthorized,
    Unavailable,
    UnexpectedReply,
)
from scorpion.client._retries import Patience, seconds_in

T = TypeVar("T")

_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_STREAM_SILENCE_SECONDS = 75  # a service's heartbeats are at most 60 s apart


class _Page(msgspec.Struct):
    items: list[msgspec.Raw]
    next_cursor: str | None


class _NoJar(CookieJar):
    """A real one turns every reply's headers into an email, to look for a cookie that is seldom there."""

    def extract_cookies(self, *_: Any, **__: Any) -> None:
        pass


class Http:
    def __init__(self, url: str, token: str | None, timeout: float, retry_seconds: float) -> None:
        if token is not None and not re.fullmatch(r"\s*[!-~]+\s*", token):
            raise ValueError("The token is empty, or holds characters that no token has.")
        address = _address(url)
        self._http = httpx.Client(
            cookies=_NoJar(),
            timeout=timeout,
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=64),
        )
        self._cookies = httpx.Cookies()  # a load balancer may set one
        self._root = str(address.copy_with(query=None, fragment=None)).rstrip("/")
        self._headers = {**self._http.headers, "accept": "application/json"}
        if token:
            self._headers["authorization"] = f"Bearer {token.strip()}"
        self._url = address.copy_with(userinfo=b"")
        self._retry_seconds = retry_seconds
        self._reached = False

    def close(self) -> None:
        self._http.close()

    def get(self, kind: type[T], path: str, /, **query: Any) -> T:
        return self.decode(kind, self._send(self._request("GET", path, query)).content)

    def post_once(
        self, kind: type[T], path: str, body: Mapping[str, Any] | None = None, *, key: str | None
    ) -> T:
        """With the caller's Idempotency-Key or a new one, so that a retry acts once."""
        return self.call(kind, "POST", path, body, key=key or secrets.token_hex(16))

    def call(
        self,
        kind: type[T],
        method: str,
        path: str,
        body: Mapping[str, Any] | None = None,
        *,
        key: str | None = None,
        keep_nulls: bool = False,
    ) -> T:
        """Values of None are left out of the body, unless `keep_nulls`."""
        headers, content = {} if key is None else {"idempotency-key": key}, None
        if body is not None:
            headers["content-type"] = "application/json"
            # operator.index takes the NumPy integers that learning bots choose columns with.
            content = msgspec.json.encode(body if keep_nulls else _given(body), enc_hook=operator.index)
        return self.decode(kind, self._send(self._request(method, path, {}, content, **headers)).content)

    def delete(self, path: str, /, **query: Any) -> None:
        self._send(self._request("DELETE", path, query))

    def items(self, kind: type[T], path: str, /, **query: Any) -> Iterator[T]:
        """A whole list, fetched a page at a time."""
        while True:
            page = self.get(_Page, path, **query)
            yield from (self.decode(kind, item) for item in page.items)
            if page.next_cursor is None:
                return
            query["cursor"] = page.next_cursor

    def lines(self, path: str) -> Iterator[dict[str, Any]]:
        """JSON Lines, as they come. A stream that breaks off raises, and is not begun again."""
        request = self._request("GET", path, {}, accept="application/x-ndjson")
        with closing(self._send(request, stream=True)) as response:
            # Not iter_lines, which also splits at line breaks that JSON leaves unescaped, such as U+2028.
            rest = b""
            with suppress(httpx.RequestError):
                for chunk in response.iter_bytes():
                    *whole, rest = (rest + chunk).split(b"\n")
                    yield from (self.decode(dict[str, Any], line) for line in whole)
                if not rest:
                    return
        raise ConnectionFailed(f"The stream from {self._url} broke off.")

    def csv(self, path: str, /, **query: Any) -> bytes:
        response = self._send(self._request("GET", path, query, accept="text/csv"))
        if not response.headers.get("Content-Type", "").startswith("text/csv"):
            raise UnexpectedReply(f"{self._url} did not answer with CSV.")
        if not response.content.endswith(b"\r\n"):
            raise ConnectionFailed(f"The stream from {self._url} broke off.")
        return response.content

    def events(self, path: str) -> Iterator[str]:
        """The data of each server-sent event. It reconnects for as long as its reader goes on."""
        patience = Patience(self._retry_seconds)
        request = self._request("GET", path, {}, accept="text/event-stream")
        request.extensions["timeout"] = self._http.timeout.as_dict() | {"read": _STREAM_SILENCE_SECONDS}
        while True:
            response = self._send(request, patience, stream=True)
            with closing(response), suppress(httpx.RequestError):
                if not response.headers.get("Content-Type", "").startswith("text/event-stream"):
                    raise UnexpectedReply(f"{self._url} did not answer with an event stream.")
                for data in _data_in(response.iter_lines()):
                    patience = Patience(self._retry_seconds)
                    yield data
            patience.wait_or_raise(ConnectionFailed(f"The stream from {self._url} broke off."))

    def decode(self, kind: type[T], content: bytes | str | msgspec.Raw) -> T:
        try:
            return msgspec.json.decode(content, type=kind)
        except msgspec.DecodeError as error:
            raise UnexpectedReply(f"{self._url} did not answer as a Scorpion service: {error}.") from None

    def _request(
        self, method: str, path: str, query: Mapping[str, Any], content: bytes | None = None, **headers: str
    ) -> httpx.Request:
        """Not by `build_request`, which parses the address three times."""
        return httpx.Request(
            method,
            self._root + path,
            params={name: _spelled(value) for name, value in _given(query).items()} or None,
            headers=self._headers | headers,
            cookies=self._cookies,
            content=content,
        )

    def _send(
        self, request: httpx.Request, patience: Patience | None = None, stream: bool = False
    ) -> httpx.Response:
        patience = patience or Patience(self._retry_seconds)
        may_have_acted = False
        while True:
            failure: ScorpionError
            try:
                response = self._http.send(request, stream=stream)
                self._reached = True
                if "set-cookie" in response.headers:
                    self._cookies.extract_cookies(response)
                if response.is_success:
                    return response
                with closing(response):
                    response.read()
            except httpx.RequestError as error:
                cause = str(error).rstrip(".") or type(error).__name__
                failure = ConnectionFailed(f"No reply from {self._url}: {cause}.")
                failure.__cause__ = error
                outcome_unknown = not isinstance(error, _NEVER_SENT)
                self._reached |= outcome_unknown
                if not self._reached:  # most likely a wrong address, which waiting does not mend
                    raise failure from error
            else:
                failure = self._refusal(response)
                if request.method == "DELETE" and may_have_acted and _is_gone(request, failure):
                    return response
                if not isinstance(failure, RateLimited | Unavailable):
                    raise failure
                outcome_unknown = isinstance(failure, Unavailable)
            may_have_acted |= outcome_unknown
            patience.wait_or_raise(failure)

    def _refusal(self, response: httpx.Response) -> ApiError | UnexpectedReply:
        if response.has_redirect_location:
            return UnexpectedReply(f"{self._url} redirects to {response.headers['Location']}.")
        try:
            problem = msgspec.json.decode(response.content, type=dict[str, Any])
        except msgspec.DecodeError:
            problem = {}
        problem.setdefault("detail", f"{self._url} answered: {response.reason_phrase}.")
        return ApiError.of(response.status_code, problem, seconds_in(response.headers.get("Retry-After", "")))


def id_of(record: Any) -> str:
    """Calls take a record or its id."""
    return cast(str, getattr(record, "id", record))


def route(template: str, *records: object) -> str:
    """A path, with an id for each {}. No id may lead to another route."""
    ids = [str(id_of(record)) for record in records]
    for text in ids:
        if not text or "/" in text:
            raise ValueError(f"An id is never empty and holds no slash, but this one is {text!r}.")
    return template.format(*(quote(text, safe="").replace(".", "%2E") for text in ids))


def _address(url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        address = httpx.URL(url.strip())
        if address.scheme in ("http", "https") and address.host:
            return address
    raise ValueError(f"A service's address looks like http://127.0.0.1:8000, not {url!r}.")


def _is_gone(request: httpx.Request, refusal: ScorpionError) -> bool:
    """Deleting one's own player or token takes the token with it."""
    own = "/v1/players/me" in request.url.path
    return isinstance(refusal, NotFound) or (own and isinstance(refusal, Unauthorized))


def _given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _spelled(value: object) -> str:
    return ",".join(value) if isinstance(value, list | tuple | set | frozenset) else str(value)


def _data_in(lines: Iterator[str]) -> Iterator[str]:
    """An event counts only once its blank line has come, so one that was cut short is dropped."""
    data: list[str] = []
    for line in lines:
        if line.startswith("data:"):
            data.append(line.removeprefix("data:"))
        elif not line and data:
            yield "\n".join(data)
            data = []
