"""The element and the page in Chromium, on a slow link."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from statistics import median
from typing import Any

import httpx
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness.effort import Effort
from benchmarks.harness.games import RULES, Player, WinningLine, deal_to, new_player, winning_lines
from benchmarks.harness.report import Section
from benchmarks.harness.stack import ROOT, Target, service
from benchmarks.harness.wrk import FailedRunError
from scorpion.api.resources.games.present import present_steps
from scorpion.rules.play import steps_of
from scorpion.rules.table import lay_out
from scorpion.solver.solution import solve
from scorpion.store.games import Lookup
from tests.support.forwarder import Forwarder
from tests.support.site import Site

ROUND_TRIP_MS = 300
PACE_MS = 600
IN_THE_PAGE = ROOT / "service/web/tests/timed-player.js"

Turn = dict[str, Any]  # see IN_THE_PAGE


class Lab:
    """Each visit is a new browser profile, on a link of its own."""

    def __init__(self, browser: Browser, target: Target, site: Site) -> None:
        self.browser, self.target, self.site = browser, target, site
        self.services = target.store.services

    @contextmanager
    def visit(
        self, front: str, delay_ms: int, player: Player | None = None, game: str = ""
    ) -> Iterator[tuple[Page, Forwarder]]:
        with Forwarder(self.target.port, delay_ms / 1000) as link, self.browser.new_context() as context:
            page = context.new_page()
            page.add_init_script(path=IN_THE_PAGE)
            which = f"game={game}" if game else "deal=daily"
            attributes = f"{which} token={player.token}" if player else "deal=winnable"
            self.site.files["/"] = (
                f'<!doctype html><script type="module" src="{link.url}/sdk/table.js"></script>'
                f"<scorpion-table {attributes}></scorpion-table>"
            )
            if player:
                page.add_init_script(f"localStorage['scorpion.player'] = JSON.stringify({player._asdict()})")
            page.goto(self.site.url if front == "element" else f"{link.url}/{game and f'#game={game}'}")
            if player and not game:
                page.get_by_role("button", name="Start").click()
            page.evaluate("firstCard")
            yield page, link

    def first_card(self, front: str, delay_ms: int) -> float:
        with self.visit(front, delay_ms) as (page, _):
            return page.evaluate("firstCard")

    def ranked_game(self, front: str, delay_ms: int, pace_ms: int, line: WinningLine) -> list[Turn]:
        player = new_player(self.services)
        game = deal_to(self.services, player, line.deck)
        with self.visit(front, delay_ms, player, game) as (page, _):
            return page.evaluate("args => playOn(...args)", [_actions(line), pace_ms])

    def result_of_daily(self, _front: str, delay_ms: int) -> float:
        with self.visit("element", delay_ms, new_player(self.services)) as (page, _):
            game_id = page.locator("scorpion-table").evaluate("table => table.play.game.id")
            game = self.services.store.games.load(Lookup(game_id)).game
            line = WinningLine(game.setup.deal.deck, solve(RULES, game.table).plays)
            page.evaluate("args => playOn(...args)", [_actions(line), 0])
            return page.evaluate("rankAfterWin")

    def practice_game(self, line: WinningLine, cut_seconds: int) -> list[Turn]:
        """With a cut, every move after the fifth is made during it."""
        player, actions = new_player(self.services), _actions(line)
        with httpx.Client(base_url=f"http://127.0.0.1:{self.target.port}/v1") as http:
            http.headers["Authorization"] = f"Bearer {player.token}"
            game = http.post("/games", json={"deal": {"deck": line.deck}}).json()["id"]
            with self.visit("element", ROUND_TRIP_MS, player, game) as (page, link):
                if not cut_seconds:
                    return page.evaluate("args => playOn(...args)", [actions, PACE_MS])
                turns = page.evaluate("args => playOn(...args)", [actions[:5], PACE_MS])
                with link.cut():
                    end, pace = time.monotonic() + cut_seconds, 1000 * cut_seconds / len(actions)
                    turns += page.evaluate("args => playOn(...args)", [actions[5:-1], pace])
                    time.sleep(max(0, end - time.monotonic()))
                page.evaluate("args => playOn(...args)", [actions[-1:], 0])
            if http.get(f"/games/{game}").json()["version"] != len(actions):
                raise FailedRunError("The server lacks moves that were made during the cut.")
        return turns


def run(effort: Effort) -> Section:
    if not (program := shutil.which("chromium")):
        raise FailedRunError("There is no chromium on PATH.")
    lines, cut = list(islice(winning_lines(), effort.size(2, 1))), effort.size(60, 3)
    with service(effort) as target, Site() as site, sync_playwright() as playwright:
        lab = Lab(playwright.chromium.launch(executable_path=program, args=["--disable-gpu"]), target, site)

        def ranked(front: str, delay_ms: int, pace_ms: int) -> list[Turn]:
            return [turn for line in lines for turn in lab.ranked_game(front, delay_ms, pace_ms, line)]

        rows, notes = [], []
        for front in ("element", "page"):
            near, far = ranked(front, 0, PACE_MS), ranked(front, ROUND_TRIP_MS, PACE_MS)
            taps = [median(turn["moved"] for turn in turns if turn["moved"]) for turns in (near, far)]
            empty, trips = _round_trips(front, lab.first_card, effort.size(7, 1))
            notes.append(
                f"""On the {front}, the median tap moves a card in {taps[1]:.0f} ms, or {taps[0]:.0f} with no
                delay. A newcomer's first card takes {empty:.0f} ms and {trips:.1f} round trips."""
            )
            rows.append(_waits(f"{front}, ranked", far))
        rows.append(_waits("element, ranked, with no pauses", ranked("element", ROUND_TRIP_MS, 0)))
        rows.append(_waits("element, practice", [turn for it in lines for turn in lab.practice_game(it, 0)]))
        rows.append(_waits(f"element, practice, offline for {cut} s", lab.practice_game(lines[0], cut)))
        quick, trips = _round_trips("element", lab.result_of_daily, effort.size(5, 1))
        notes.append(
            f"""From the server's word of a daily's win until `result` has the rank and the streak takes
            {quick:.0f} ms and {trips:.1f} round trips."""
        )
        for name in ("scorpion.js", "table.js"):
            size = httpx.get(f"http://127.0.0.1:{target.port}/sdk/{name}").num_bytes_downloaded / 1000
            notes.append(f"`/sdk/{name}` is sent in {size:.1f} kB.")
    return Section(
        f"""Chromium wins {len(lines)} games, with {PACE_MS} ms between moves, through a proxy that adds
        {ROUND_TRIP_MS} ms to a round trip. {" ".join(notes)} The table gives the longest wait, in ms,
        from a card's moving until the game holds all that the action does.""",
        ["game", "for a win, or a ranked game's new card", "for anything else"],
        rows,
    )


def _actions(line: WinningLine) -> list[dict[str, Any]]:
    return present_steps(steps_of(RULES, lay_out(RULES, line.deck), line.plays))


def _round_trips(front: str, visit: Callable[[str, int], float], rounds: int) -> tuple[float, float]:
    """With an empty cache: the milliseconds with no delay, and the round trips that a delay adds."""
    times = [[visit(front, delay) for delay in (0, ROUND_TRIP_MS)] for _ in range(rounds)]
    near, far = map(median, zip(*times, strict=True))
    return near, (far - near) / ROUND_TRIP_MS


def _waits(name: str, turns: list[Turn]) -> list[str]:
    waits = [[turn["waited"] for turn in turns if turn["needsServer"] == needs] for needs in (True, False)]
    return [name, *(f"{max(its):.0f}" if its else "" for its in waits)]
