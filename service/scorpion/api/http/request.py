"""Reading a request's path, query, body and Idempotency-Key, as its route declares them."""

from collections.abc import Container
from typing import Any
from urllib.parse import parse_qsl

from marshmallow import Schema, ValidationError, fields

from scorpion.api.http import body, problems
from scorpion.api.http.auth import key_in
from scorpion.api.http.routing import Call, Route
from scorpion.api.schema.fields import instance_of
from scorpion.words.sentences import say


class RequestReader:
    def __init__(self, route: Route) -> None:
        self._route = route
        self._body = instance_of(route.body) if route.body else None
        self._query = instance_of(route.query) if route.query else None
        self._read_if_blank = {
            field.data_key or name
            for name, field in (self._query.fields if self._query else {}).items()
            if isinstance(field, fields.List | fields.Boolean)
        }

    def read(self, call: Call, path: dict[str, Any]) -> None:
        """Fills in `call`, and replaces the texts in `path` with their values."""
        if path and (refusal := problems.for_encoded_slash(call.environ)):
            raise refusal
        for name, field in self._route.params.items():
            try:
                path[name] = field.deserialize(path[name])
            except ValidationError as error:
                raise problems.invalid(problems.flatten({name: error.messages})) from None
        if self._query is not None:
            call.query = _load(self._query, _parameters(call.environ, self._read_if_blank))
        elif call.environ.get("QUERY_STRING") and self._route.access != "open":
            # Ignoring `/resign?version=3` would drop the guard without a word.
            advice = say("unexpected_parameter.use_body" if self._body else "unexpected_parameter")
            if errors := [(f"/{problems.escape(name)}", advice) for name in _parameters(call.environ)]:
                raise problems.invalid(errors)
        if self._body is not None:
            call.body = _load(self._body, body.parse(body.read_bytes(call.environ)))
        if self._route.idempotent:
            call.key = key_in(call.environ)


def _load(schema: Schema, data: Any) -> Any:
    try:
        return schema.load(data)
    except ValidationError as error:
        raise problems.invalid(problems.flatten(error.messages)) from None


def _parameters(environ: dict[str, Any], read_if_blank: Container[str] = ()) -> dict[str, str]:
    """A blank parameter counts as left out, but for a list, which is empty, and a switch, which is refused.

    Whoever sends a bare `?erase` does not mean false.
    """
    parameters: dict[str, str] = {}
    query = environ.get("QUERY_STRING", "").encode("latin-1").decode(errors="replace")
    for name, value in parse_qsl(query, keep_blank_values=True):
        if name in parameters:
            raise problems.invalid([(f"/{problems.escape(name)}", say("repeated_parameter"))])
        # `_` is jQuery's cache buster.
        if name != "_" and (value.strip() or name in read_if_blank):
            parameters[name] = value
    return parameters
