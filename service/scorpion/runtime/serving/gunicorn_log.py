"""gunicorn's own messages, as structured lines like all the others."""

from typing import Any

import structlog
from gunicorn import glogging


class StructuredLog(glogging.Logger):  # type: ignore[misc]
    def debug(self, message: object, *args: object, **_: Any) -> None:
        """Dropped: gunicorn's debug messages quote requests, with their game ids and tokens."""

    def info(self, message: object, *args: object, **options: Any) -> None:
        _write("info", message, args, options)

    def warning(self, message: object, *args: object, **options: Any) -> None:
        _write("warning", message, args, options)

    def error(self, message: object, *args: object, **options: Any) -> None:
        _write("error", message, args, options)

    critical = error

    def exception(self, message: object, *args: object, **_: Any) -> None:
        _write("error", message, args, {"exc_info": True})


def _write(level: str, message: object, args: tuple[object, ...], options: dict[str, Any]) -> None:
    trace = {"exc_info": True} if options.get("exc_info") else {}
    getattr(structlog.get_logger(), level)(
        "gunicorn", detail=str(message) % args if args else message, **trace
    )
