"""A game as plain text, drawn from its reply, for playing with curl."""

from itertools import zip_longest
from typing import Any

from scorpion.rules.variants import VARIANTS


def draw_text(game: dict[str, Any]) -> str:
    columns = [["##"] * column["hidden"] + list(column["cards"]) for column in game["columns"]]
    reserve = game["reserve"]
    lines = [
        f"{VARIANTS[game['rules']['variant']].title}: {game['status']}. "
        f"Score {game['score']}, moves {game['moves']}, version {game['version']}.",
        "",
        "  ".join(f"{index:<2}" for index in range(len(columns))),
        *("  ".join(row) for row in zip_longest(*columns, fillvalue="  ")),
        "",
        "Reserve: "
        + (" ".join(reserve["cards"] or ["##"] * reserve["count"]) or "empty")
        + (" (you can deal)" if reserve["can_deal"] else ""),
    ]
    if game["completed"]:
        lines.append("Completed: " + " ".join(game["completed"]))
    for label, idle in (("Moves", False), ("Idle moves", True)):
        if moves := [
            f"{move['card']} to {move['to']}" for move in game["legal_moves"] if move["idle"] == idle
        ]:
            lines.append(f"{label}: {', '.join(moves)}")
    return "".join(line.rstrip() + "\n" for line in lines)
