"""What a game takes in Redis."""

import secrets
from itertools import cycle, islice

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import deal_to, new_player, winning_lines
from benchmarks.harness.report import Goal
from benchmarks.harness.stack import Store, empty_store
from scorpion.model.actions import Action, Resign
from scorpion.model.requests import ActionRequest
from scorpion.store.ids import credential_of
from scorpion.usecases.playing import apply_actions

ACTIONS = 40
GAMES_A_PLAYER = 250  # too many for Redis's compact sorted sets, as in a store that is in real use


def run(effort: Effort) -> None:
    count = effort.size(1000, GAMES_A_PLAYER)
    report.heading(
        "Memory",
        f"""The growth of `used_memory` over {count:,} ranked games of {ACTIONS} actions, each action a write
        of its own, {GAMES_A_PLAYER} games to a player. Lists, the expiry index and Redis's own tables are
        included. The finished games are the same ones, resigned.""",
    )
    with empty_store() as store, store.filling():
        _bytes_a_game(store, 2, keyed=True)  # scripts and statistics take their memory on first use
        in_play, finished = _bytes_a_game(store, count, keyed=False)
        keyed, _ = _bytes_a_game(store, effort.size(GAMES_A_PLAYER, 150), keyed=True)
    report.table(
        ["what", "bytes", "target", "verdict"],
        [
            ["a game in play", f"{in_play:,.0f}", *Goal(most=2000).judge(in_play)],
            ["a finished game", f"{finished:,.0f}", *Goal(most=1000).judge(finished)],
            ["what a keyed action adds, for a day", f"{(keyed - in_play) / ACTIONS:,.0f}", "", ""],
        ],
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
