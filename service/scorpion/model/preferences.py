"""What front ends keep for a player: a JSON object that the service does not interpret."""

from typing import Any


def merged(stored: Any, patch: dict[str, Any]) -> dict[str, Any]:
    """RFC 7396: objects merge, null removes a key, and any other value replaces what was there."""
    result = dict(stored) if isinstance(stored, dict) else {}
    for name, value in patch.items():
        if value is None:
            result.pop(name, None)
        else:
            result[name] = merged(result.get(name), value) if isinstance(value, dict) else value
    return result
