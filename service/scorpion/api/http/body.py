"""Reading a JSON body, whatever its Content-Type and Unicode encoding."""

import json
import re
from typing import IO, Any, NoReturn

from scorpion.api.http.problems import escape, invalid
from scorpion.api.schema.inputs import Written
from scorpion.refusals import Refusal
from scorpion.words.sentences import Sentence, say

MAX_BODY_BYTES = 64 * 1024
MAX_NESTING = 16

_Path = tuple[str | int, ...]
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


def _not_a_number(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a JSON number")


# Objects come as tuples of pairs, so that a repeated field can be seen.
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_float=Written, parse_constant=_not_a_number)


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
        return _checked(_DECODER.decode(text), ())
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal("malformed_json", f"The body is not JSON: {error.msg} at {where}.") from None
    except RecursionError:
        raise _too_deep(()) from None
    except ValueError:
        raise Refusal(
            "malformed_json", "The body holds NaN, Infinity or a number too long to read."
        ) from None


def _checked(value: Any, path: _Path) -> Any:
    """Refuse deep nesting, repeated fields, and half a character, which cannot be stored or echoed."""
    if type(value) is str and not value.isascii() and _HALF_A_CHARACTER.search(value):
        raise _invalid(path, say("half_a_character"))
    if type(value) not in (list, tuple):
        return value
    if len(path) >= MAX_NESTING:
        raise _too_deep(path)
    if type(value) is list:
        return [_checked(inner, (*path, index)) for index, inner in enumerate(value)]
    fields = {}
    for name, inner in value:
        if _checked(name, path) in fields:
            raise _invalid((*path, name), say("repeated_field"))
        fields[name] = _checked(inner, (*path, name))
    return fields


def _too_large() -> Refusal:
    return Refusal("too_large", f"A body is at most {MAX_BODY_BYTES // 1024} KiB.")


def _too_deep(path: _Path) -> Refusal:
    return _invalid(path, say("too_deep", max=MAX_NESTING))


def _invalid(path: _Path, why: Sentence) -> Refusal:
    return invalid([("".join(f"/{escape(step)}" for step in path), why)])
