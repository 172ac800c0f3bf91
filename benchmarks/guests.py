"""What a guest takes in Redis, and what a move costs with a guest's token or one that expires."""

import secrets
from dataclasses import replace
from itertools import islice

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import Player, Prepared, new_player, prepare, winning_lines
from benchmarks.harness.loads import Playing, in_turns
from benchmarks.harness.report import Goal, Ratio, ratios
from benchmarks.harness.stack import Store, empty_store, service
from scorpion.model.time import DAY, SECOND
from scorpion.usecases.players import sign_up
from scorpion.usecases.services import Services
from scorpion.usecases.tokens import TokenRequest, add_token_for_app
from scorpion.usecases.upkeep import sweep


def run(effort: Effort) -> None:
    _idle_guests(effort.size(40_000, 2000))
    _moves(effort)


def _idle_guests(count: int) -> None:
    report.heading(
        "Guests that never play",
        f"""The growth of `used_memory` over {count:,} guests, each made with an Idempotency-Key. Then the
        worker sweeps with its clock a day on, and what Redis itself expires within that day is removed.""",
    )
    with empty_store() as store, store.filling():
        _make_guests(store, 2)  # scripts take their memory on first use
        _pass_a_day(store)
        before, keys_before = store.used_bytes(), store.redis.dbsize()
        _make_guests(store, count)
        each = (store.used_bytes() - before) / count
        _pass_a_day(store)
        keys_left = store.redis.dbsize() - keys_before
    report.table(
        ["what", "result", "target", "verdict"],
        [
            ["bytes a guest", f"{each:,.0f}", *Goal(most=1000).judge(each)],
            ["keys left after a day", f"{keys_left:,}", *Goal(most=0).judge(keys_left)],
        ],
    )


def _make_guests(store: Store, count: int) -> None:
    for _ in range(count):
        sign_up(store.services, None, "human", secrets.token_hex(16))


def _pass_a_day(store: Store) -> None:
    tomorrow = replace(store.services, clock=lambda: store.services.clock() + DAY)
    while tomorrow.store.guests.lapsed(tomorrow.clock()):
        sweep(tomorrow)
    for key in store.redis.scan_iter(count=1000):
        if 0 <= store.redis.pttl(key) <= DAY:
            store.redis.delete(key)


def _moves(effort: Effort) -> None:
    players = effort.size(64, 32)
    report.heading(
        "A guest's move",
        f"""{players} players of each sort play the same winning lines of ranked games, as in `moves`. CPU
        includes Redis's. The guests share one address, and so its place in a worker's queue: each load
        has 4 connections.""",
    )
    lines = list(islice(winning_lines(), players))
    with service(effort) as target:
        loads = {}
        for name, make in {"named": new_player, "guest": _guest, "expiring token": _expiring}.items():
            with target.store.filling():
                games: list[Prepared] = [
                    prepare(target.store, deck, (), plays[:-1], make(target.store.services))
                    for deck, plays in lines
                ]
            loads[name] = Playing(target, games, 4)
        runs = in_turns(effort, loads)
    report.table_of_runs(runs)
    named = runs.pop("named")
    report.table_of_ratios(
        Ratio(f"CPU: {name}, against named", ratios("cpu", its, named), Goal(most=1.05))
        for name, its in runs.items()
    )


def _guest(services: Services) -> Player:
    guest, token = sign_up(services, None, "bot")
    return Player(guest.id, token)


def _expiring(services: Services) -> Player:
    player, _ = sign_up(services, "Benchmark", "bot")
    return Player(player.id, add_token_for_app(services, player.id, TokenRequest(None, DAY // SECOND)).token)
