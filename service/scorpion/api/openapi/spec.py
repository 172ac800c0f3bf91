"""The OpenAPI document, generated from the routes. `make openapi` writes it to openapi.yaml."""

import inspect
import re
import sys
from collections import defaultdict
from typing import Any

import orjson
import yaml
from marshmallow import Schema, fields, validate

from scorpion.api.http import problems
from scorpion.api.http.auth import MAX_KEY_LENGTH, MIN_ANONYMOUS_KEY_LENGTH
from scorpion.api.http.media import CSV
from scorpion.api.http.routing import Route
from scorpion.api.openapi.examples import examples
from scorpion.api.resources.exports import JSON_LINES
from scorpion.api.resources.webhook_events import EVENT_HEADERS, EVENT_SCHEMAS
from scorpion.api.route_table import RESOURCES, ROUTES
from scorpion.api.schema.fields import Field
from scorpion.api.schema.inputs import Input
from scorpion.api.schema.json_schemas import Converter, component_name, new_spec
from scorpion.model.players import MAX_NAME_LENGTH, MAX_TOKENS
from scorpion.model.referee import MAX_ACTIONS
from scorpion.refusals import Conflict, InvalidField, NotFound, Refusal
from scorpion.rules.refusals import IllegalMove
from scorpion.words.english import CONFLICTS
from scorpion.words.sentences import say

_INTRODUCTION = """\
Scorpion solitaire, with the server as referee: it knows the hidden cards, shows none early, and loses no
acknowledged move.

Input is taken as people type it (`10h`, `"3"`, `Three Blind Mice`), so the service accepts more than these
schemas show. Output has one spelling.
Replies may gain fields, and errors new codes.
"""

_EVENTS = "Webhook events"  # under the routes' tag, generators would write them over the routes' class
_HEADERS = {
    "X-Request-Id": "Names this request in the server's log.",
    "RateLimit": 'What is left of the quota, and the seconds until it renews: `"requests";r=599999;t=42`.',
    "RateLimit-Policy": 'The quota and its window in seconds: `"requests";q=600000;w=60`.',
    "Retry-After": "Seconds to wait.",
    "WWW-Authenticate": "`Bearer`.",
    "Location": "The path of what was created.",
    "ETag": "Of the content. Send it back as `If-None-Match` or `If-Match`.",
}
_IDEMPOTENCY = (
    f"Up to {MAX_KEY_LENGTH} characters, quoted or bare, kept 24 hours. A repeat gets the first reply and "
    f"acts once. An anonymous start needs a random key of {MIN_ANONYMOUS_KEY_LENGTH} characters or more. "
    "A sign-up, or the use of a pairing code, ignores a shorter one."
)
_SECURITY: dict[str, list[dict[str, list[str]]]] = {
    "open": [],
    "anyone": [{}, {"playerToken": []}, {"appKey": []}],
    "game": [{}, {"playerToken": []}],
    "player": [{"playerToken": []}],
    "app": [{"appKey": []}],
    "token": [{"playerToken": []}, {"appKey": []}],
}
_REFUSALS = [
    IllegalMove("does_not_fit", card="7D", onto="QS"),
    Refusal("stale_version", say("stale_version", version=2, given=1), version=2),
    Conflict("game_over", end_reason="won"),
    Conflict("action_limit", max=MAX_ACTIONS),
    Conflict("limit_reached.tokens", max=MAX_TOKENS),
    Conflict("deal_is_secret.solution"),
    Conflict("reserve_unavailable.dealt"),
    Conflict("tournament_not_open.closed"),
    *(Conflict(key) for key, english in CONFLICTS.items() if key in problems.KINDS and "{" not in english),
    Refusal("unauthorized", say("unknown_token")),
    Refusal("forbidden", say("not_your_game")),
    NotFound("no_such_game"),
    InvalidField("/name", say("too_long", max=MAX_NAME_LENGTH)),
    Refusal("idempotency_key_reused", say("key_reused")),
]


def build_spec() -> dict[str, Any]:
    tags = {resource.tag: resource.description for resource in RESOURCES}
    tags[_EVENTS] = "What a webhook's receiver is sent."
    spec, converter = new_spec(
        "Scorpion",
        "1",
        info={"description": _INTRODUCTION, "license": {"name": "MIT", "identifier": "MIT"}},
        tags=[{"name": tag, "description": description} for tag, description in tags.items()],
    )
    for name, whose in (("playerToken", "A player's token."), ("appKey", "An app's key.")):
        spec.components.security_scheme(name, {"type": "http", "scheme": "bearer", "description": whose})
    for name, description in _HEADERS.items():
        spec.components.header(name, {"description": description, "schema": {"type": "string"}})
    for code, kind in problems.KINDS.items():
        refusal = next((it for it in _REFUSALS if it.code == code), Refusal(code, kind.title + "."))
        problem = problems.document(refusal)
        spec.components.example(code, {"value": problem})
    paths: dict[str, dict[str, Any]] = defaultdict(dict)
    for route in ROUTES:
        paths[route.path][route.method.lower()] = _operation(converter, route)
    events = {name: {"post": _event(converter, schema)} for name, schema in EVENT_SCHEMAS.items()}

    document: dict[str, Any] = orjson.loads(
        orjson.dumps({**spec.to_dict(), "paths": paths, "webhooks": events})
    )
    for schema, name in converter.refs.items():
        component = document["components"]["schemas"][name]
        if not issubclass(schema[0], Input) and not component.get("additionalProperties"):
            component.pop("additionalProperties", None)  # replies may gain fields
        if name in examples():
            component["examples"] = [orjson.loads(orjson.dumps(examples()[name]))]
    return {key: document[key] for key in dict.fromkeys(["openapi", "info", "tags", *document])}


def _operation(converter: Converter, route: Route) -> dict[str, Any]:
    summary, _, description = inspect.cleandoc(route.handler.__doc__ or "").partition("\n\n")
    # An app's key reads its own players' games.
    access = "anyone" if (route.access, route.method) == ("game", "GET") else route.access
    first, *rest = route.name.split("_")
    operation = {
        "operationId": first + "".join(word.title() for word in rest),
        "tags": [route.tag],
        "summary": summary,
        "description": description.replace("\n", " "),
        "parameters": _parameters(converter, route),
        "requestBody": route.body and _request_body(converter, route.body),
        "responses": {**_successes(converter, route), **_errors(converter, route)},
    }
    return {**{key: value for key, value in operation.items() if value}, "security": _SECURITY[access]}


def _event(converter: Converter, schema: type[Schema]) -> dict[str, Any]:
    return {
        "operationId": f"on{component_name(schema)}",
        "tags": [_EVENTS],
        "summary": (schema.__doc__ or "").removesuffix("."),
        "parameters": [{**it, "required": True} for it in _header_parameters(EVENT_HEADERS)],
        "requestBody": _request_body(converter, schema),
        "responses": {
            "2XX": {"description": "Delivered. Anything else but a 410 is tried again, a redirect included."},
            "410": {"description": "Switches the webhook off."},
        },
        "security": [],
    }


def _request_body(converter: Converter, schema: type[Schema]) -> dict[str, Any]:
    required = any(field.required for field in schema().fields.values())
    return {
        "required": required,
        "content": {"application/json": {"schema": converter.resolve_nested_schema(schema)}},
    }


def _parameters(converter: Converter, route: Route) -> list[dict[str, Any]]:
    def parameter(name: str, place: str, field: Field) -> dict[str, Any]:
        field.allow_none = False
        schema = converter.field2property(field)
        found = {"name": name, "in": place, "required": place == "path"}
        found |= {key: schema.pop(key) for key in ("description", "example") if key in schema}
        return {**found, "schema": schema, **({"explode": False} if isinstance(field, fields.List) else {})}

    in_path = {**route.params, **route.path_docs}
    listed = [
        parameter(name, "path", in_path.get(name, fields.String()))
        for name in re.findall(r"{(\w+)}", route.path)
    ]
    if route.query:
        listed += [
            parameter(field.data_key or name, "query", field) for name, field in route.query().fields.items()
        ]
    headers = dict(route.request_headers)
    if route.idempotent:
        key = fields.String(
            validate=validate.Length(1, MAX_KEY_LENGTH), metadata={"description": _IDEMPOTENCY}
        )
        listed.append(parameter("Idempotency-Key", "header", key))
    if route.etag:
        headers["If-None-Match"] = "An earlier reply's `ETag`."
    if route.etag or "precondition_failed" in route.errors:
        headers["If-Match"] = "An earlier `ETag`. If there has been a change since: 412."
    return listed + _header_parameters(headers)


def _header_parameters(descriptions: dict[str, str]) -> list[dict[str, Any]]:
    return [
        {"name": name, "in": "header", "required": False, "description": about, "schema": {"type": "string"}}
        for name, about in descriptions.items()
    ]


def _headers(route: Route, *more: str) -> dict[str, Any]:
    names = ["X-Request-Id", *(["RateLimit", "RateLimit-Policy"] if route.policy else []), *more]
    return {name: {"$ref": f"#/components/headers/{name}"} for name in names}


def _successes(converter: Converter, route: Route) -> dict[str, Any]:
    content: dict[str, Any] = (
        {"application/json": {"schema": converter.resolve_nested_schema(route.reply)}} if route.reply else {}
    )
    aside = ""
    for media in route.other_media:
        name = _text_component(converter, media)
        if route.reply:  # as a second media type, it would make generated clients return `Game | string`
            aside += f". With `Accept: {media}`, a `{name}` instead."
        else:
            shown = {"$ref": f"#/components/schemas/{name}"}
            content[media] = {"schema": shown if route.access != "open" else {"type": "string"}}
    etag = ["ETag"] if route.etag else []
    responses = {}
    for status, description in {**route.statuses, **({304: "Unchanged"} if etag else {})}.items():
        headers = _headers(route, *etag, *(["Location"] if route.located else []))
        responses[str(status)] = {"description": description, "headers": headers}
        if status not in (204, 304):
            responses[str(status)] |= {"description": description + aside, "content": content}
    return responses


def _text_component(converter: Converter, media: str) -> str:
    """Names a drawing or a stream, so that its example stands in the spec once."""
    name = {
        "text/plain": "TextTable",
        "image/svg+xml": "Picture",
        "text/event-stream": "EventStream",
        JSON_LINES: "Export",
        CSV: "Spreadsheet",
    }[media]
    if name not in converter.spec.components.schemas:
        converter.spec.components.schema(name, {"type": "string", "examples": [examples()[media]]})
    return name


def _errors(converter: Converter, route: Route) -> dict[str, Any]:
    implied = {
        "malformed_json": route.body,
        "bad_request": route.body,
        "too_large": route.body,
        "unauthorized": route.access != "open",
        "forbidden": route.access in ("game", "player", "app", "token"),
        "not_found": "{" in route.path or route.access in ("player", "app", "token"),
        "invalid_request": route.access != "open",
        "idempotency_key_reused": route.idempotent,
        "precondition_failed": route.etag,
        "rate_limited": route.policy,
        "unavailable": route.policy,
    }
    by_status = defaultdict(list)
    for code, kind in problems.KINDS.items():
        if code in route.errors or implied.get(code):
            by_status[kind.status].append(code)
    errors = {str(it): _shared_error(converter, route, it, codes) for it, codes in by_status.items()}
    if route.query:  # gunicorn's own refusal, as of too long a list of players
        content = {problems.MEDIA_TYPE: {"schema": converter.resolve_nested_schema(problems.ProblemSchema)}}
        errors["414"] = {"description": "`bad_request`: the URL is too long", "content": content}
    return errors


def _shared_error(converter: Converter, route: Route, status: int, codes: list[str]) -> dict[str, Any]:
    name, components = ".".join(codes), converter.spec.components
    if name not in components.responses:
        extra = {401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}.get(status, [])
        content = {
            "schema": converter.resolve_nested_schema(problems.ProblemSchema),
            "examples": {code: {"$ref": f"#/components/examples/{code}"} for code in codes},
        }
        components.responses[name] = {
            "description": ", ".join(f"`{code}`" for code in codes),
            "headers": _headers(route, *extra),
            "content": {problems.MEDIA_TYPE: content},
        }
    return {"$ref": f"#/components/responses/{name}"}


if __name__ == "__main__":
    text = yaml.safe_dump(build_spec(), sort_keys=False, allow_unicode=True, width=110)
    sys.stdout.buffer.write(text.encode())
