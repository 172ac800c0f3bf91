"""One JSON object a line, on standard output."""

import logging
import sys
import traceback
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import orjson
import structlog
from structlog.typing import EventDict


def configure_logs(level: str) -> None:
    structlog.configure(
        processors=[_render],
        wrapper_class=structlog.make_filtering_bound_logger(logging.getLevelNamesMapping()[level.upper()]),
        logger_factory=structlog.BytesLoggerFactory(),
    )


def _render(_logger: Any, method: str, event: EventDict) -> bytes:
    if raised := event.pop("exc_info", None):
        event["exception"] = _describe(raised if isinstance(raised, BaseException) else sys.exception())
    level = "error" if method == "exception" else method
    return orjson.dumps(
        {"time": datetime.now(UTC), "level": level, **event}, default=str, option=orjson.OPT_UTC_Z
    )


def _describe(error: BaseException | None) -> dict[str, Any]:
    """Its type and where it came from. Never its message, which may quote a card, a token or a game's id."""
    frames = traceback.extract_tb(error.__traceback__) if error else []
    return {
        "type": type(error).__name__,
        "frames": [
            f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} {frame.name}" for frame in frames
        ],
    }
