"""One caller tries to fill a small Redis, at the default limits."""

from benchmarks.harness import report
from benchmarks.harness.callers import Post, send_all, send_until_refused
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import as_json, new_games, new_player
from benchmarks.harness.stack import service


def run(effort: Effort) -> None:
    room = effort.size(8, 2) * 2**20
    report.heading(
        "Filling the store",
        f"""Redis's limit is {room // 2**20} MB above what it uses. An anonymous caller starts games on eight
        connections until each is refused. Then a newcomer starts a game, and a player goes on with one in
        play; any refusal of theirs fails the run.""",
    )
    with service(effort) as target:
        store = target.store
        [game] = new_games(store, 1)
        limit = store.used_bytes() + room
        store.redis.config_set("maxmemory", limit)
        statuses = send_until_refused(target, Post("/v1/games"), 8)
        fullness = store.redis.info("memory")["used_memory"] / limit
        send_all(target, [Post("/v1/games", new_player(store.services).token)], 1)
        path = f"/v1/games/{game.game_id}/actions"
        send_all(target, [Post(path, game.player.token, {"actions": [as_json(a)]}) for a in game.actions], 1)
    answers = ", ".join(f"{count:,} times {status}" for status, count in sorted(statuses.items()))
    report.paragraph(f"The caller got {answers}, and left Redis {fullness:.0%} full. The others played.")
