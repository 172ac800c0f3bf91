"""gunicorn's own messages, as structured lines like all the others."""

from functools import partialmethod
from typing import Any

import structlog
from gunicorn import glogging


class StructuredLog(glogging.Logger):  # type: ignore[misc]
    def debug(self, message: object, *args: object, **_: Any) -> None:
        """Dropped: gunicorn's debug messages quote requests, with their game ids and tokens."""

    def _write(self, level: str, message: object, *args: object, exc_info: object = None, **_: Any) -> None:
        detail = str(message) % args if args else message
        getattr(structlog.get_logger(), level)("gunicorn", detail=detail, exc_info=bool(exc_info))

    info = partialmethod(_write, "info")
    warning = partialmethod(_write, "warning")
    error = critical = partialmethod(_write, "error")
    exception = partialmethod(_write, "error", exc_info=True)
