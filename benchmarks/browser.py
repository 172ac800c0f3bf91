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
            attributes = f"game={game} token={player.token}" if player else "deal=winnable"
            self.site.files["/"] = (
                f'<!doctype html><script type="module" src="{link.url}/sdk/table.js"></script>'
                f"<scorpion-table {attributes}></scorpion-table>"
            )
            if player:
                page.add_init_script(f"localStorage['scorpion.player'] = JSON.stringify({player._asdict()})")
            page.goto(self.site.url if front == "element" else f"{link.url}/{game and f'#game={game}'}")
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

        rows = []
        for front in ("element", "page"):
            near, far = ranked(front, 0, PACE_MS), ranked(front, ROUND_TRIP_MS, PACE_MS)
            taps = [median(turn["moved"] for turn in turns if turn["moved"]) for turns in (near, far)]
            rows.append(
                [
                    f"{front}: from a tap until the card moves, ms",
                    *(f"{tap:.0f}" for tap in taps),
                    f"{taps[1] - taps[0]:z.0f} ms more",
                ]
            )
            rows.append(_first_card_row(front, lab.first_card, effort.size(7, 1)))
            rows += _wait_rows(f"{front}, ranked", far)
        rows += _wait_rows(
            "element, ranked, with no pause between moves", ranked("element", ROUND_TRIP_MS, 0)
        )
        rows += _wait_rows(
            "element, practice", [turn for line in lines for turn in lab.practice_game(line, 0)]
        )
        rows += _wait_rows(f"element, practice, with a cut of {cut} s", lab.practice_game(lines[0], cut))
        for name in ("scorpion.js", "table.js"):
            size = httpx.get(f"http://127.0.0.1:{target.port}/sdk/{name}").num_bytes_downloaded / 1000
            rows.append([f"`/sdk/{name}`, as sent", "", "", f"{size:.1f} kB"])
    return Section(
        f"""Chromium plays {len(lines)} games to a win, with {PACE_MS} ms between moves, through a proxy that
        holds each byte for half of a round trip. It adds nothing for opening a connection, and the element's
        site is not behind it. A card has moved at the next frame that has it in its new column. A wait lasts
        from then until the game holds all that the action does, and counts in whole round trips. The first
        card is a newcomer's, with an empty cache. Taps and first cards are medians.""",
        ["what", "with no delay", f"with {ROUND_TRIP_MS} ms", "result"],
        rows,
    )


def _actions(line: WinningLine) -> list[dict[str, Any]]:
    return present_steps(steps_of(RULES, lay_out(RULES, line.deck), line.plays))


def _first_card_row(front: str, visit: Callable[[str, int], float], rounds: int) -> list[str]:
    times = [[visit(front, delay) for delay in (0, ROUND_TRIP_MS)] for _ in range(rounds)]
    near, far = map(median, zip(*times, strict=True))
    more = f"{(far - near) / ROUND_TRIP_MS:.1f} round trips more"
    return [f"{front}: until the first card, ms", f"{near:,.0f}", f"{far:,.0f}", more]


def _wait_rows(name: str, turns: list[Turn]) -> list[list[str]]:
    answered = "new cards, deals and wins" if "ranked" in name else "wins"
    rows = []
    for needs_server, what in ((True, answered), (False, "other actions")):
        if waits := [turn["waited"] for turn in turns if turn["needsServer"] == needs_server]:
            trips = round(max(waits) / ROUND_TRIP_MS)
            longest = f"{trips} round trip" + "s" * (trips != 1)
            rows.append(
                [f"{name}: the longest wait in {len(waits)} {what}, ms", "", f"{max(waits):.0f}", longest]
            )
    return rows
