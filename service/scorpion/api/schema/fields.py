"""Short ways to declare the fields of replies. They are required unless they say otherwise."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from scorpion.rules.cards import RANKS, SUITS
from scorpion.rules.typed import shown
from scorpion.words.sentences import say

CARD_PATTERN = f"^[{RANKS}][{SUITS}]$"

Field = fields.Field[Any]


def described(description: str | None, options: dict[str, Any], **schema: Any) -> dict[str, Any]:
    metadata = {"description": description, **schema} if description else schema
    return {"required": True, "metadata": metadata, **options}


def text(description: str | None = None, **options: Any) -> Field:
    return fields.String(**described(description, options))


def count(description: str | None = None, **options: Any) -> Field:
    return fields.Integer(validate=validate.Range(min=0), **described(description, options))


def share(description: str, **options: Any) -> Field:
    return fields.Float(validate=validate.Range(0, 1), **described(description, options))


def flag(description: str | None = None, **options: Any) -> Field:
    return fields.Boolean(**described(description, options))


def one_of(names: Iterable[str], description: str | None = None, **options: Any) -> Field:
    return text(description, validate=validate.OneOf(list(names)), **options)


def moment(description: str | None = None, **options: Any) -> Field:
    return fields.DateTime(**described(description, options))


def day(description: str | None = None, **options: Any) -> Field:
    return fields.Date(**described(description, options))


def card(description: str | None = None, **options: Any) -> Field:
    return text(description, validate=validate.Regexp(CARD_PATTERN), **options)


def one(schema: type[Schema], description: str | None = None, **options: Any) -> Field:
    return fields.Nested(schema, **described(description, options))


def many(item: type[Schema] | Field, description: str | None = None, **options: Any) -> Field:
    return fields.List(
        item if isinstance(item, fields.Field) else fields.Nested(item), **described(description, options)
    )


def sentence_code(english: Mapping[str, str], when: str = "", **options: Any) -> Field:
    codes = ", ".join(dict.fromkeys(key.partition(".")[0] for key in english))
    description = f"{when} Names the sentence, for translating it. More may come. Today one of: {codes}."
    return fields.String(**described(description.strip(), options, x_english=dict(english)))


def sentence_args(description: str = "", english: Mapping[str, str] | None = None, **options: Any) -> Field:
    description = (
        f"The values in the sentence. A `case` tells apart sentences that share a code. {description}"
    )
    templates = {"x_english": dict(english)} if english else {}
    return fields.Dict(**described(description.strip(), options, additionalProperties=True, **templates))


@cache
def instance_of(schema: type[Schema]) -> Schema:
    """Making one copies all its fields, which costs more than most loads."""
    return schema()


class Tagged(fields.Field[Any]):
    """One of several objects, told apart by one field."""

    def __init__(self, tag: str, schemas: Mapping[str, type[Schema]], **options: Any) -> None:
        super().__init__(**options)
        self.tag = tag
        self.schemas = schemas

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        for schema in self.schemas.values():
            with suppress(ValidationError):
                return instance_of(schema).load(value)
        raise ValidationError(say("not_a_choice", choices=list(self.schemas), value=shown(value)))


def present(schema: type[Schema], *records: object, **given: Any) -> dict[str, Any]:
    """A reply of this schema. A required field that is not given is the first record's that has its name."""
    reply = {}
    for name, field in instance_of(schema).fields.items():
        if name in given or field.required:
            value = (
                given[name]
                if name in given
                else next(getattr(it, name) for it in records if hasattr(it, name))
            )
            reply[name] = timestamp_or_none(value) if isinstance(field, fields.DateTime) else value
    return reply


def timestamp(time: int) -> str:
    """RFC 3339, in UTC, to the millisecond."""
    return f"{_to_the_minute(time // 60_000)}:{time // 1000 % 60:02}.{time % 1000:03}Z"


def timestamp_or_none(time: int | None) -> str | None:
    return None if time is None else timestamp(time)


@lru_cache(maxsize=1024)
def _to_the_minute(minutes: int) -> str:
    return datetime.fromtimestamp(minutes * 60, UTC).strftime("%Y-%m-%dT%H:%M")
