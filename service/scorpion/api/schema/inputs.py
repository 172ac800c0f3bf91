"""Fields that take input as people type it, and refuse what is ambiguous with its cause."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, Literal

from marshmallow import Schema, ValidationError, fields, validate

from scorpion.model.time import EPOCH
from scorpion.rules.cards import INDEX

_SUIT_SIGNS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f ")
_DIGITS = re.compile(r"([+-]?[0-9]{1,30})(?:\.0{1,2})?")  # "1.000" may mean a thousand
_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_EXACT_FLOATS = 2**53
_LAST_DAY = date(9998, 12, 31)
# Controls, line breaks, and the overrides that would turn the text around a name back to front.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def shown(value: object) -> str:
    """A caller's value, for an error message."""
    kinds: dict[type, str] = {bool: str(value).lower(), list: "a list", dict: "an object", type(None): "null"}
    quoted = kinds.get(type(value)) or repr(value)
    return quoted if len(quoted) <= 40 else quoted[:39] + "…"


def spelling(word: str) -> str:
    """ "Three Blind Mice" as "three_blind_mice"."""
    return _SEPARATORS.sub("_", unicodedata.normalize("NFKC", word).strip().lower())


def about(description: str, **schema: Any) -> dict[str, Any]:
    return {"description": description, **schema}


class Input(Schema):
    """Null stands for an optional field left out."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        names = [field.data_key or name for name, field in self.fields.items()]
        self._names = frozenset(names)
        self.error_messages["type"] = "Expected a JSON object."
        self.error_messages["unknown"] = f"Unknown field. The fields here are: {', '.join(names) or 'none'}."

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.allow_none = not field_obj.required
        field_obj.error_messages.update(required="This field is required.", null="This field cannot be null.")

    def load(self, data: Any, **options: Any) -> Any:
        if isinstance(data, dict) and None in data.values():
            data = {
                name: value for name, value in data.items() if value is not None or name not in self._names
            }
        return super().load(data, **options)


class Whole(fields.Integer):
    def __init__(self, least: int, most: int | None = None, **options: Any) -> None:
        error = "Must be {min} or more." if most is None else "Must be from {min} to {max}."
        super().__init__(validate=validate.Range(least, most, error=error), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) is int:
            return value
        if isinstance(value, str) and (match := _DIGITS.fullmatch(value.strip())):
            return int(match[1])
        if isinstance(value, float) and value.is_integer():
            if abs(value) >= _EXACT_FLOATS:
                raise ValidationError(
                    "A number this large may have been rounded. Send its digits as a string."
                )
            return int(value)
        raise ValidationError(f"Expected a whole number, not {shown(value)}.")


class Switch(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if isinstance(value, bool):
            return value
        if isinstance(value, str) and spelling(value) in ("true", "false"):
            return spelling(value) == "true"
        raise ValidationError(f"Expected true or false, not {shown(value)}.")


class Choice(fields.String):
    def __init__(self, names: Iterable[str], **options: Any) -> None:
        self._names = list(names)
        super().__init__(validate=validate.OneOf(self._names), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if value in self._names:
            return str(value)
        if isinstance(value, str):
            for name in self._names:
                if spelling(value).replace("_", "") == name.replace("_", ""):
                    return name
        raise ValidationError(f"Expected one of {', '.join(self._names)}; not {shown(value)}.")


class Card(fields.String):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if isinstance(value, str):
            card = (
                unicodedata.normalize("NFKC", value).strip().translate(_SUIT_SIGNS).upper().replace("10", "T")
            )
            if card in INDEX:
                return card
        raise ValidationError(
            f"Expected a card: a rank of A23456789TJQK and a suit of CDHS; not {shown(value)}."
        )


class Day(fields.Date):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> date | Literal["today"]:  # type: ignore[override]
        word = value.strip().lower() if isinstance(value, str) else ""
        if word == "today":
            return "today"
        match = re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", word)
        if not match:
            raise ValidationError(f"Expected a date as YYYY-MM-DD, or today; not {shown(value)}.")
        try:
            day = date(*map(int, match.groups()))
        except ValueError:
            raise ValidationError(f"There is no such date as {word}.") from None
        if not EPOCH <= day <= _LAST_DAY:
            raise ValidationError(f"Dates run from {EPOCH} to {_LAST_DAY}.")
        return day


class Name(fields.String):
    """One line of text in any script."""

    def __init__(self, most: int, **options: Any) -> None:
        super().__init__(
            validate=validate.Length(1, most, error="Must be {min} to {max} characters long."), **options
        )

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError(f"Expected text, not {shown(value)}.")
        name = unicodedata.normalize("NFC", value.strip()).replace("\u00a0", " ")
        if _UNPRINTABLE.search(name):
            raise ValidationError("Must be one line, without control characters or direction overrides.")
        if all(unicodedata.category(char) in ("Cf", "Mn", "Zs") or char in _BLANK_LETTERS for char in name):
            raise ValidationError("Must have a visible character.")
        return name


class Code(fields.String):
    """An id or a cursor that this service gave out."""

    def __init__(self, pattern: str, what: str, **options: Any) -> None:
        error = f"This is not {what} that the service gave out."
        super().__init__(validate=validate.Regexp(f"^(?:{pattern})$", error=error), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        return str(value).strip()


class Commas(fields.List[Any]):
    """A list in a query: `a,b,c`."""

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any
    ) -> list[Any]:
        return super()._deserialize([part for part in value.split(",") if part.strip()], attr, data)


def resolve(day: date | Literal["today"] | None, today: date) -> date:
    return day if isinstance(day, date) else today
