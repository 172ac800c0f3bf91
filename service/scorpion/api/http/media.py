"""What a caller may ask for in place of JSON."""

from typing import Any

from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

JSON, TEXT, CSV = "application/json", "text/plain", "text/csv"


def prefers(environ: dict[str, Any], media: str) -> bool:
    """JSON wins a tie. A parameter, such as `charset`, changes nothing."""
    accept = environ.get("HTTP_ACCEPT", "").lower()
    if "text/" not in accept:
        return False
    accepted = MIMEAccept((name.partition(";")[0], quality) for name, quality in parse_accept_header(accept))
    return accepted.best_match([JSON, media]) == media
