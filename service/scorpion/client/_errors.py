"""What the client raises. A code that it does not know falls back to the class of its status."""

from typing import Any


class ScorpionError(Exception):
    """The base of the client's own errors."""


class ConnectionFailed(ScorpionError):
    """No reply came, retries included. The request may have taken effect."""


class UnexpectedReply(ScorpionError):
    """Something answered, but not as a Scorpion service does."""


class ApiError(ScorpionError):
    """The service said no. `problem` is its whole RFC 9457 document."""

    def __init__(self, status: int, problem: dict[str, Any], retry_after: float | None = None) -> None:
        super().__init__(status, problem, retry_after)
        self.status = status
        self.problem = problem
        self.retry_after = retry_after
        self.code: str | None = problem.get("code")  # None from a proxy
        self.detail: str = problem.get("detail", "")

    @staticmethod
    def of(status: int, problem: dict[str, Any], retry_after: float | None = None) -> "ApiError":
        """An error of the class that the problem's code or its status calls for."""
        kind = _BY_CODE.get(str(problem.get("code"))) or _BY_STATUS.get(status, ApiError)
        return kind(status, problem, retry_after)

    def __str__(self) -> str:
        return f"{self.detail} ({self.status} {self.code})" if self.code else f"{self.detail} ({self.status})"


class Unauthorized(ApiError):
    """401: the token is missing or wrong."""


class Forbidden(ApiError):
    """403."""


class NotFound(ApiError):
    """404."""


class Conflict(ApiError):
    """409: not possible as things stand. `problem["args"]` has the values in the `detail`."""


class IllegalMove(Conflict):
    """`problem["reason"]` says why."""


class StaleVersion(Conflict):
    """The game has moved on, to `problem["version"]`."""


class GameOver(Conflict):
    """The game has been won or lost."""


class InvalidRequest(ApiError):
    """400, 413 or 422. A 422 lists each bad field in `problem["errors"]`, with its `code` and `args`."""


class RateLimited(ApiError):
    """429, for longer than the client may wait."""


class Unavailable(ApiError):
    """502, 503, 504 or Cloudflare's 520 to 524, retries included. The request may have taken effect."""


_BY_CODE = {"illegal_move": IllegalMove, "stale_version": StaleVersion, "game_over": GameOver}
_BY_STATUS: dict[int, type[ApiError]] = {
    401: Unauthorized,
    403: Forbidden,
    404: NotFound,
    409: Conflict,
    429: RateLimited,
    **dict.fromkeys((400, 413, 422), InvalidRequest),
    **dict.fromkeys((502, 503, 504, *range(520, 525)), Unavailable),
}
