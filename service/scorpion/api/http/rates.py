"""What is rate-limited, and by how much. It imports nothing, since gunicorn's master reads it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

Policy: TypeAlias = Literal[
    "requests",
    "games",
    "solver",
    "signups",
    "guests",
    "wrong_codes",
    "proxied_codes",
    "stored_games",
    "stored_actions",
]


class Rate(NamedTuple):
    requests: int
    seconds: int


EXPORTS: Policy = "solver"  # an export reads or replays a great deal, so it shares the searches' limit


def with_ceiling(rates: Mapping[Policy, Rate]) -> dict[Policy, Rate]:
    """A bare proxy passes on addresses that callers make up, so wrong codes have a limit for all of them."""
    codes = rates["wrong_codes"]
    return {**rates, "proxied_codes": Rate(30 * codes.requests, codes.seconds)}
