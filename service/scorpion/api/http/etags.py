"""Entity tags, and the conditions that callers put on them."""

import hashlib
from collections.abc import Iterable
from typing import Any

from werkzeug.http import parse_etags

from scorpion.refusals import Refusal


def tag_of(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=12).hexdigest()


def check_if_match(environ: dict[str, Any], current_tags: Iterable[str]) -> None:
    header = environ.get("HTTP_IF_MATCH")
    if header is not None and not any(map(parse_etags(header).contains, current_tags)):
        raise Refusal("precondition_failed", "If-Match does not name the current ETag. Read it again.")
