"""Reading a JSON body, whatever its Content-Type and Unicode encoding."""

import json
from typing import IO, Any, NoReturn

from scorpion.api.http.problems import escape, invalid
from scorpion.api.schema.inputs import Written
from scorpion.refusals import Refusal
from scorpion.words.sentences import say

MAX_BODY_BYTES = 64 * 1024
MAX_NESTING = 16


class _RepeatedField(Exception):
    pass


def _strict_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) != len(pairs):
        raise _RepeatedField
    return fields


def _not_a_number(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a JSON number")


_DECODER = json.JSONDecoder(
    object_pairs_hook=_strict_object, parse_float=Written, parse_constant=_not_a_number
)
# Objects as tuples of pairs, to find where a fault lies once we know that there is one.
_PAIRS_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_constant=_not_a_number)


def read_bytes(environ: dict[str, Any]) -> bytes:
    stream: IO[bytes] = environ["wsgi.input"]
    declared = environ.get("CONTENT_LENGTH") or ""
    if declared.isdecimal():
        length = int(declared[:20])
    elif environ.get("wsgi.input_terminated"):  # chunked
        length = -1
    else:
        return b""
    if length > MAX_BODY_BYTES:
        raise _too_large()
    try:
        raw = stream.read(length if length >= 0 else MAX_BODY_BYTES + 1)
    except Exception:  # each server has its own errors for broken chunks
        raise Refusal("bad_request", "The body could not be read to its end.") from None
    if len(raw) > MAX_BODY_BYTES:
        raise _too_large()
    if len(raw) < length:  # or a cut-off undo of five steps could pass for an empty body
        raise Refusal("bad_request", "The body is shorter than its Content-Length.")
    return raw


def parse(raw: bytes) -> Any:
    """An empty body stands for {}, and so does the `null` that generated clients send for none."""
    try:
        text = raw.decode(json.detect_encoding(raw)).strip()
    except UnicodeDecodeError as error:
        raise Refusal("malformed_json", f"The body is not UTF-8 or UTF-16: see byte {error.start}.") from None
    if text in ("", "null"):
        return {}
    try:
        if "\\u" in text or _may_nest_deeply(text):
            _inspect(_PAIRS_DECODER.decode(text), "", 1)
        try:
            return _DECODER.decode(text)
        except _RepeatedField:
            _inspect(_PAIRS_DECODER.decode(text), "", 1)
            raise
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal("malformed_json", f"The body is not JSON: {error.msg} at {where}.") from None
    except RecursionError:
        raise _too_deep("") from None
    except ValueError:
        raise Refusal(
            "malformed_json", "The body holds NaN, Infinity or a number too long to read."
        ) from None


def _may_nest_deeply(text: str) -> bool:
    # Every `},{` closes a level and opens one, as in a batch, so it adds no depth.
    return text.count("[") + text.count("{") - text.count("},{") - text.count("}, {") > MAX_NESTING


def _inspect(value: Any, pointer: str, depth: int) -> None:
    """Refuse deep nesting, repeated fields, and half a character, which cannot be stored or echoed."""
    if isinstance(value, str):
        try:
            value.encode()
        except UnicodeEncodeError:
            raise invalid([(pointer, say("half_a_character"))]) from None
    elif isinstance(value, (list, tuple)):
        if depth > MAX_NESTING:
            raise _too_deep(pointer)
        seen = set()
        for name, inner in enumerate(value) if isinstance(value, list) else value:
            _inspect(name, pointer, depth)
            if name in seen:
                raise invalid([(f"{pointer}/{escape(name)}", say("repeated_field"))])
            seen.add(name)
            _inspect(inner, f"{pointer}/{escape(name)}", depth + 1)


def _too_large() -> Refusal:
    return Refusal("too_large", f"A body is at most {MAX_BODY_BYTES // 1024} KiB.")


def _too_deep(pointer: str) -> Refusal:
    return invalid([(pointer, say("too_deep", max=MAX_NESTING))])
