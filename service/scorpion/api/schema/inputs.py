"""Fields that take input as people type it, and refuse what is ambiguous with its cause."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, date, datetime, timedelta
from typing import Any, Literal, TypeVar

from marshmallow import Schema, ValidationError, fields, validate

from scorpion.model.time import EPOCH, end_of
from scorpion.rules.typed import Misread, read_card, read_choice, shown, spelling
from scorpion.words.sentences import Sentence, say

T = TypeVar("T")

_DIGITS = re.compile(r"([+-]?[0-9]{1,30})(?:\.0{1,2})?")  # "1.000" may mean a thousand
# Only seconds take a fraction: `fromisoformat` would read "18.30" as 0.3 seconds past 18:00.
_FRACTION_TOO_SOON = re.compile(r"[T ][0-9]{2}(:?[0-9]{2})?[.,]")
_EXACT_FLOATS = 2**53
_LAST_DAY = date(9998, 12, 31)
# Controls, line breaks, and the overrides that would turn the text around a name back to front.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def reading(read: Callable[..., T], *given: Any) -> T:
    """Calls a reader from rules.typed on behalf of a field."""
    try:
        return read(*given)
    except Misread as error:
        raise ValidationError(error.sentence) from None


def text_length(most: int) -> list[validate.Length]:
    return [
        validate.Length(min=1, error=say("empty", max=most)),
        validate.Length(max=most, error=say("too_long", max=most)),
    ]


def about(description: str, **schema: Any) -> dict[str, Any]:
    return {"description": description, **schema}


class Written(float):
    """A JSON number with a fraction or an exponent. Its text shows how many digits it was given."""

    def __init__(self, text: str) -> None:
        self.text = text


class Input(Schema):
    """Null stands for an optional field left out."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        names = [field.data_key or name for name, field in self.fields.items()]
        self._names = frozenset(names)
        self.error_messages["type"] = say("not_an_object")
        self.error_messages["unknown"] = say("unknown_field", fields=names)

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.allow_none = not field_obj.required
        field_obj.error_messages.update(required=say("required"), null=say("null"))

    def load(self, data: Any, **options: Any) -> Any:
        if isinstance(data, dict) and None in data.values():
            data = {
                name: value for name, value in data.items() if value is not None or name not in self._names
            }
        return super().load(data, **options)


class Whole(fields.Integer):
    def __init__(self, least: int, most: int | None = None, **options: Any) -> None:
        error = say("too_small", min=least) if most is None else say("out_of_range", min=least, max=most)
        super().__init__(validate=validate.Range(least, most, error=error), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) is int:
            return value
        if isinstance(value, str) and (match := _DIGITS.fullmatch(value.strip())):
            return int(match[1])
        if isinstance(value, float) and value.is_integer():
            if abs(value) >= _EXACT_FLOATS:
                raise ValidationError(say("rounded_number"))
            return int(value)
        raise ValidationError(say("not_a_whole_number", value=shown(value)))


class Switch(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if isinstance(value, bool):
            return value
        if isinstance(value, str) and spelling(value) in ("true", "false"):
            return spelling(value) == "true"
        raise ValidationError(say("not_true_or_false", value=shown(value)))


class Choice(fields.String):
    def __init__(self, names: Iterable[str], **options: Any) -> None:
        self._names = list(names)
        super().__init__(validate=validate.OneOf(self._names), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        return str(value) if value in self._names else reading(read_choice, value, self._names)


class Card(fields.String):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        return reading(read_card, value)


class Day(fields.Date):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> date | Literal["today"]:  # type: ignore[override]
        word = value.strip().lower() if isinstance(value, str) else ""
        if word == "today":
            return "today"
        match = re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", word)
        if not match:
            raise ValidationError(say("not_a_date", value=shown(value)))
        try:
            day = date(*map(int, match.groups()))
        except ValueError:
            raise ValidationError(say("no_such_date", value=word)) from None
        if not EPOCH <= day <= _LAST_DAY:
            raise ValidationError(say("date_out_of_range", min=str(EPOCH), max=str(_LAST_DAY)))
        return day


class Moment(fields.DateTime):
    """A date and time with its zone, as milliseconds since the epoch."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:  # type: ignore[override]
        text = re.sub(" ?UTC$", "Z", value.strip().upper()) if isinstance(value, str) else ""
        try:
            moment = datetime.fromisoformat("" if _FRACTION_TOO_SOON.search(text) else text)
        except ValueError:
            raise ValidationError(say("not_a_time", value=shown(value))) from None
        if moment.tzinfo is None:
            raise ValidationError(say("time_without_zone", value=shown(value)))
        time = (moment - datetime.fromtimestamp(0, UTC)) // timedelta(milliseconds=1)
        if not 0 <= time < end_of(_LAST_DAY):
            raise ValidationError(say("date_out_of_range", min=str(EPOCH), max=str(_LAST_DAY)))
        return time


class Name(fields.String):
    """One line of text in any script."""

    def __init__(self, most: int, **options: Any) -> None:
        super().__init__(validate=text_length(most), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError(say("not_text", value=shown(value)))
        name = unicodedata.normalize("NFC", value.strip()).replace("\u00a0", " ")
        if _UNPRINTABLE.search(name):
            raise ValidationError(say("not_one_line"))
        if all(unicodedata.category(char) in ("Cf", "Mn", "Zs") or char in _BLANK_LETTERS for char in name):
            raise ValidationError(say("blank"))
        return name


class Code(fields.String):
    """An id or a cursor that this service gave out."""

    def __init__(self, pattern: str, error: Sentence, **options: Any) -> None:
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
