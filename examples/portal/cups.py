"""The weekend cup: its terms, and who wins what."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import Any

PRIZES = (100, 50, 25)  # coins, for the first three places


def terms(ends_at: str | None) -> dict[str, Any]:
    """Five winnable deals with no assists, from now until Sunday ends in UTC."""
    today = datetime.now(UTC).date()
    monday = today + timedelta(days=7 - today.weekday())
    return {"name": "Weekend cup", "rounds": 5, "ends_at": ends_at or f"{monday}T00:00:00Z"}


def payouts(rows: list[dict[str, Any]]) -> dict[str, int]:
    """Coins by user. Players who share a rank share the prizes of the places that they fill."""
    by_rank = defaultdict(list)
    for row in rows:
        by_rank[row["rank"]].append(row["player"]["external_id"])
    return {
        user: sum(PRIZES[rank - 1 : rank - 1 + len(users)]) // len(users)
        for rank, users in by_rank.items()
        if rank <= len(PRIZES)
        for user in users
    }
