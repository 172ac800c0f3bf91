"""The API's replies as a playthrough holds them. README.md describes the format."""

from itertools import groupby
from pathlib import Path

FOLDER = Path(__file__).parent
_AS_THEY_ARE = ("status", "end_reason", "score", "moves", "can_undo", "can_redo")


def state_of(game):
    reserve = game["reserve"]
    return {
        **{str(index): _pile(it["hidden"], it["cards"]) for index, it in enumerate(game["columns"])},
        "reserve": _pile(reserve["count"] - len(reserve["cards"]), reserve["cards"]),
        "can_deal": reserve["can_deal"],
        "completed": "".join(game["completed"]),
        "legal_moves": _moves(game["legal_moves"]),
        **{name: game[name] for name in _AS_THEY_ARE},
    }


def refusal_of(problem):
    if "errors" in problem:
        (error,) = problem["errors"]
        problem = {**problem, "reason": error["code"], "args": error["args"]}
    return {name: problem[name] for name in ("code", "reason", "args") if problem.get(name)}


def _pile(hidden, cards):
    return " ".join([str(hidden), *cards])


def _moves(moves):
    return " ".join(
        f"{card}{'r' if source is None else source}>{''.join(str(move['to']) for move in its)}{'*' * idle}"
        for (card, source, idle), its in groupby(moves, lambda it: (it["card"], it["from"], it["idle"]))
    )
