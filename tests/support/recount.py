"""Statistics and boards worked out from games as replies show them, with none of the service's code."""

import math
from datetime import datetime, timedelta
from itertools import groupby
from statistics import NormalDist


def duration_ms(game):
    start, end = (datetime.fromisoformat(game[name]) for name in ("created_at", "finished_at"))
    return (end - start) // timedelta(milliseconds=1)


def totals(games):
    """Of one player's ranked games, in the order of starting."""
    wins = [game for game in games if game["status"] == "won"]
    runs = [len(list(run)) * won for won, run in groupby(game["status"] == "won" for game in games)]
    return {
        "played": len(games),
        "wins": len(wins),
        "win_rate": len(wins) / len(games) if games else 0,
        "best_score": max((game["score"] for game in games if game["end_reason"]), default=None),
        "fewest_moves": min((game["moves"] for game in wins), default=None),
        "fastest_win_ms": min(map(duration_ms, wins), default=None),
        "current_streak": runs[-1] if runs else 0,
        "best_streak": max(runs, default=0),
    }


def first_day(period, game):
    day = datetime.fromisoformat(game["created_at"]).date()
    starts = {"day": day, "week": day - timedelta(days=day.weekday()), "month": day.replace(day=1)}
    return starts.get(period)


def board(metric, play, games):
    """Each player's rank and figures, from the ranked games of one contest."""
    rows = {}
    for player, own in groupby(sorted(games, key=_player), _player):
        own = list(own)
        counted = [g for g in own if g["end_reason"] and (play == "any" or not any(g["assists"].values()))]
        if row := _ROWS[metric](len(own), counted, [game for game in counted if game["status"] == "won"]):
            rows[player] = row
    orders = sorted(order for order, _ in rows.values())
    return {player: {"rank": orders.index(order) + 1, **figures} for player, (order, figures) in rows.items()}


def _player(game):
    return game["player_id"]


def _best_game(_played, finished, _wins):
    def order(game):
        return game["status"] != "won", -game["score"], game["moves"], duration_ms(game), game["finished_at"]

    if not finished:
        return None
    best = min(finished, key=order)
    figures = {name: best[name] for name in ("score", "moves", "finished_at")}
    return order(best), figures | {
        "won": best["status"] == "won",
        "duration_ms": duration_ms(best),
        "game_id": best["id"],
    }


def _wins(_played, _finished, wins):
    if not wins:
        return None
    reached_at = max(game["finished_at"] for game in wins)
    return (-len(wins), reached_at), {"wins": len(wins), "reached_at": reached_at}


def _win_rate(played, _finished, wins):
    z, won = NormalDist().inv_cdf(0.975), len(wins)
    lower = (won + z * z / 2 - z * math.sqrt(won * (played - won) / played + z * z / 4)) / (played + z * z)
    return -round(lower, 12), {"wins": won, "played": played}


_ROWS = {"best_game": _best_game, "wins": _wins, "win_rate": _win_rate}
