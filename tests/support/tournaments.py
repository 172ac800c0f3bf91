"""Making and playing tournaments in tests, and their boards worked out with none of the service's code."""

from datetime import UTC, datetime

from tests.support.recount import duration_ms


def after(clock, **time):
    """The clock's time so many days, hours or seconds on, as the API takes it."""
    seconds = time.get("days", 0) * 86400 + time.get("hours", 0) * 3600 + time.get("seconds", 0)
    return datetime.fromtimestamp(clock() / 1000 + seconds, UTC).isoformat(timespec="milliseconds")


def make(maker, expect=None, key=None, **terms):
    """It lasts an hour unless told otherwise."""
    body = {"name": "Cup", "ends_at": after(maker.api.clock, hours=1), **terms}
    return maker.post("/v1/tournaments", body, expect=expect, key=key)


def start_round(player, tournament, number=None, expect=None, key=None, **fields):
    deal = {"kind": "tournament", "id": tournament["id"], "round": number}
    return player.post("/v1/games", {"deal": deal, **fields}, expect=expect, key=key)


def read(caller, tournament, part="", **options):
    return caller.get(f"/v1/tournaments/{tournament['id']}/{part}", **options)


def make_series(app, expect=None, key=None, **terms):
    """A daily of one round unless told otherwise."""
    return app.post(
        "/v1/series", {"name": "Daily", "every": "day", "rounds": 1, **terms}, expect=expect, key=key
    )


def start_edition(player, series, number=None, **options):
    return player.post(
        "/v1/games", {"deal": {"kind": "series", "id": series["id"], "round": number}}, **options
    )


def read_series(caller, series, part="", **options):
    return caller.get(f"/v1/series/{series['id']}/{part}", **options)


def series_rows(caller, series, **query):
    return {
        row.pop("player")["id"]: row for row in read_series(caller, series, "leaderboard", **query)["items"]
    }


def rows(caller, tournament, **query):
    """Each player's rank and figures."""
    board = read(caller, tournament, "leaderboard", **query)
    return {row.pop("player")["id"]: row for row in board["items"]}


def recount(games):
    """The same, from the tournament's games as replies show them."""
    figures = {}
    for game in games:
        row = figures.setdefault(
            game["player_id"], dict.fromkeys(["wins", "played", "score", "moves", "duration_ms"], 0)
        )
        row["played"] += 1
        if not game["end_reason"]:
            row["playing"] = row.get("playing", 0) + 1
        row["score"] += game["score"] if game["end_reason"] else 0
        if game["status"] == "won":
            row["wins"] += 1
            row["moves"] += game["moves"]
            row["duration_ms"] += duration_ms(game)

    def order(row):
        return -row["wins"], -row["score"], row["moves"], row["duration_ms"]

    return {
        player: {"rank": 1 + sum(order(other) < order(row) for other in figures.values()), **row}
        for player, row in figures.items()
    }
