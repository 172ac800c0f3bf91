"""Declaring a route. The one declaration drives its checks, its limits and its part of the spec."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple, TypeAlias

from flask import Response
from marshmallow import Schema

from scorpion.api.http.rate_limits import Limiter
from scorpion.api.http.rates import Policy
from scorpion.api.schema.fields import Field
from scorpion.model.players import Caller
from scorpion.refusals import Refusal
from scorpion.store.ids import Credential
from scorpion.usecases.repeatable import Repeatable
from scorpion.usecases.services import Services
from scorpion.words.sentences import say

# open: no token is looked at.  anyone: a token is optional, and checked.
# game: the use case checks the token along with the game.  player, app: that token is needed.
# token: either is needed.
Access: TypeAlias = Literal["open", "anyone", "game", "player", "app", "token"]


@dataclass(slots=True)
class Call:
    """A request that has passed its checks."""

    services: Services
    environ: dict[str, Any]
    address: str
    client: str  # whom its limits count it against: the address, or a token's digest
    limiter: Limiter | None  # None while rate limits are off
    policy: Policy | None  # the route's
    credential: Credential | None = None
    caller: Caller | None = None
    body: Any = None
    query: Any = None
    key: str | None = None
    stored: int = 0  # how many units of the route's storage quota it takes

    @property
    def known_caller(self) -> Caller:
        """On a route that needs a token."""
        assert self.caller is not None
        return self.caller

    @property
    def known_credential(self) -> Credential:
        assert self.credential is not None
        return self.credential

    @property
    def me(self) -> str:
        return self.known_caller.id

    def player_id(self, given: str) -> str:
        """`me` stands for the calling player."""
        if given == "me" and (self.caller is None or self.caller.role != "player"):
            raise Refusal("forbidden" if self.caller else "unauthorized", say("token_needed.me"))
        return self.me if given == "me" else given


class Reply(NamedTuple):
    body: Any
    status: int = 200
    headers: Mapping[str, str] = {}


class Stores(NamedTuple):
    """What a route adds to Redis, which decides how it is limited when memory is short."""

    new: bool  # it creates nothing once only the headroom is left
    quota: Policy | None = None
    amount: Callable[[Any], int] = lambda body: 1


A_RECORD = Stores(new=True)  # of a kind that has a limit of its own
A_GAME = Stores(new=True, quota="stored_games")  # or something of about that size

Answer: TypeAlias = dict[str, Any] | Repeatable[dict[str, Any]] | Reply | Response | None
Handler: TypeAlias = Callable[..., Answer]


@dataclass(frozen=True)
class Route:
    """The handler's name is the operation's id, and its docstring the summary and description."""

    method: str
    path: str
    tag: str
    handler: Handler
    access: Access = "anyone"
    policy: Policy | None = "requests"
    policy_for_body: Callable[[Any], Policy] | None = None  # in place of `policy`, if the body is sound
    body: type[Schema] | None = None
    query: type[Schema] | None = None
    params: Mapping[str, Field] = field(default_factory=dict)  # path parameters that are more than an id
    path_docs: Mapping[str, Field] = field(default_factory=dict)  # those that the handler checks
    reply: type[Schema] | None = None
    statuses: Mapping[int, str] = field(default_factory=lambda: {200: "OK"})
    other_media: Sequence[str] = ()  # beside or instead of JSON
    errors: Sequence[str] = ()  # codes, beyond those that follow from the rest
    retried: bool = False  # it takes an Idempotency-Key, though it stores nothing new
    stores: Stores | None = None
    etag: Literal["private", "shared"] | None = None  # shared: a CDN may keep the reply to no token
    located: bool = False  # its reply has a Location
    request_headers: Mapping[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.handler.__name__

    @cached_property
    def idempotent(self) -> bool:
        return self.retried or (self.method == "POST" and self.stores is not None)


class Resource:
    """The routes under one tag, which names a class in generated clients."""

    def __init__(self, tag: str, description: str) -> None:
        self.tag = tag
        self.description = description
        self.routes: list[Route] = []
        self.get = partial(self._route, "GET")
        self.post = partial(self._route, "POST")
        self.put = partial(self._route, "PUT")
        self.patch = partial(self._route, "PATCH")
        self.delete = partial(self._route, "DELETE")

    def _route(self, method: str, path: str, **options: Any) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            self.routes.append(Route(method, path, self.tag, handler, **options))
            return handler

        return declare
