"""What games and players take in Redis."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from itertools import cycle, islice

from benchmarks.harness.effort import Effort
from benchmarks.harness.games import advance, deal_to, new_player, prepare, winning_lines
from benchmarks.harness.report import Section
from benchmarks.harness.stack import Store, empty_store
from scorpion.model.actions import Action, Resign
from scorpion.model.requests import ActionRequest
from scorpion.model.time import DAY, SECOND
from scorpion.store.ids import credential_of
from scorpion.usecases.games.playing import apply_actions

ACTIONS = 40
GAMES_A_PLAYER = 250  # too many for Redis's compact sorted sets, as in a store that is in real use
# The next day is in the same week and month.
A_TUESDAY = int(datetime(2030, 1, 1, 12, tzinfo=UTC).timestamp()) * SECOND


def run(effort: Effort) -> Section:
    count = effort.size(1000, GAMES_A_PLAYER)
    with empty_store() as store, store.filling():
        _bytes_a_game(store, 2, keyed=True)  # scripts and statistics take their memory on first use
        in_play, finished = _bytes_a_game(store, count, keyed=False)
        keyed, _ = _bytes_a_game(store, effort.size(GAMES_A_PLAYER, 150), keyed=True)
    rows = [
        [f"a game of {ACTIONS} actions, in play", f"{in_play:,.0f}"],
        ["the same, finished", f"{finished:,.0f}"],
        ["an action's idempotency key, for a day", f"{(keyed - in_play) / ACTIONS:,.0f}"],
        *([what, f"{size:,.0f}"] for what, size in _bytes_a_player(count).items()),
    ]
    return Section(
        f"""The growth of Redis's `used_memory`, indexes included, over {count:,} ranked games or players. The
        players win every game, under one set of rules. Losses take less, since they stand on fewer
        boards.""",
        ["what", "bytes"],
        rows,
    )


def _bytes_a_game(store: Store, count: int, *, keyed: bool) -> tuple[float, float]:
    """In play, and finished."""
    services = store.services
    lines = cycle(islice((line for line in winning_lines() if len(line.plays) > ACTIONS), 20))
    players = [new_player(services) for _ in range(0, count, GAMES_A_PLAYER)]
    games = []

    def take(game_id: str, token: str, action: Action) -> None:
        key = secrets.token_hex(16) if keyed else None
        apply_actions(services, game_id, credential_of(token), ActionRequest([action], None), key)

    before = store.used_bytes()
    for player, (deck, plays) in islice(zip(cycle(players), lines), count):
        games.append((deal_to(services, player, deck), player.token))
        for action in plays[:ACTIONS]:
            take(*games[-1], action)
    in_play = store.used_bytes()
    for game in games:
        take(*game, Resign())
    return (in_play - before) / count, (store.used_bytes() - before) / count


def _bytes_a_player(count: int) -> dict[str, float]:
    lines = list(islice(winning_lines(), 40))
    with empty_store() as store, store.filling():
        players = []

        def growth(change: Callable[[], None]) -> float:
            before = store.used_bytes()
            change()
            return (store.used_bytes() - before) / count

        def all_play(day: int) -> None:
            services = replace(store.services, clock=lambda: A_TUESDAY + day * DAY)
            for player, (deck, plays) in zip(players, cycle(lines)):
                advance(services, deal_to(services, player, deck), plays)

        prepare(store, *lines[0], ())  # scripts and statistics take their memory on first use
        signed_up = growth(lambda: players.extend(new_player(store.services) for _ in range(count)))
        first, game, next_day = (growth(lambda day=day: all_play(day)) for day in (0, 0, 1))
    period = next_day - game
    return {
        "a player with one token": signed_up,
        "their statistics, lists and all-time rows": first - game - 3 * period,
        "their rows for each day, week or month with a game": period,
        "a won game of theirs": game,
    }
