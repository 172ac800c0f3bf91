"""examples/react, on the packed npm package and its JSX types."""

import json
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.portal import zone_at_noon
from tests.support.processes import free_port, site_on
from tests.support.servers import environment
from tests.web.programs import find_program
from tests.web.visitor import DESKTOP

ROOT = Path(__file__).parents[2]

USES = """
import { createRef } from "react";
import type {} from "scorpion-solitaire/react";
import type { Play, ScorpionBoard, ScorpionTable } from "scorpion-solitaire/table";

declare const play: Play;
const [table, board] = [createRef<ScorpionTable>(), createRef<ScorpionBoard>()];

export const right = [
  <scorpion-table key="a" ref={table} className="wide" style={{ height: 500 }} deal={7} ranked sounds />,
  <scorpion-table token={async () => "t"} play={play} />,
  <scorpion-table words={{ new: "Neu", card: ({ rank }) => `${rank}` }} />,
  <scorpion-table difficulty="easy" variant="wasp" completed-runs="stay" four-colours={false} />,
  <scorpion-table onscorpion-result={({ detail }) => detail.current_streak?.toFixed()} />,
  <scorpion-table onscorpion-change={({ detail }) => detail.game} />,
  <scorpion-table onscorpion-end={({ detail }) => detail.game} />,
  <scorpion-board ref={board} metric="wins" period="week" kind="bot" play="clean" limit={5} token="t" />,
  <scorpion-board ref={(it) => void it?.refresh()} onscorpion-error={({ detail }) => detail.problem.code} />,
];
"""
MISUSES = [
    '<scorpion-table deal="weekly" />',
    '<scorpion-table dael="daily" />',
    '<scorpion-table ranked="no" />',
    '<scorpion-table variant="spider" />',
    '<scorpion-table difficulty="brutal" />',
    '<scorpion-table completed-runs="fly" />',
    "<scorpion-table token-url={7} />",
    "<scorpion-table token={() => 7} />",
    '<scorpion-table words={{ new: "Neu", nwe: "Neu" }} />',
    '<scorpion-table play="clean" />',
    "<scorpion-table ref={board} />",
    "<scorpion-table onscorpion-result={({ detail }) => detail.problem} />",
    '<scorpion-board metric="luck" />',
    '<scorpion-board kind="cat" />',
    '<scorpion-board limit="ten" />',
    "<scorpion-board play={play} />",
    "<scorpion-board ranked />",
    '<scorpion-board words={{ "board.emtpy": "Leer" }} />',
]
WITHOUT_A_SERVER = """
import { createRoot } from "react-dom/client";
import "scorpion-solitaire/table";

const root = document.getElementById("root");
createRoot(root).render(
  <scorpion-table
    server={JSON.parse(root.dataset.props).server}
    deal="daily"
    token={async () => (await (await fetch("/token")).json()).token}
    words={{ start: "Go" }}
    onscorpion-change={({ detail }) => (document.title = detail.game.player_id)}
  />,
);
"""
OBSERVED = """
const { ScorpionTable: Table, ScorpionBoard: Board } = await import("scorpion-solitaire/table");
console.log(JSON.stringify({ Table: Table.observedAttributes, Board: Board.observedAttributes }));
"""


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A copy of the example, installed, type-checked and built."""
    find_program("npm")
    copy = tmp_path_factory.mktemp("react")
    made = shutil.ignore_patterns("node_modules", "dist", "openapi.ts", "*.tgz")
    for source in ("examples/react", "service/web"):
        shutil.copytree(ROOT / source, copy / source, ignore=made)
    shutil.copy(ROOT / "openapi.yaml", copy)
    for script in ("setup", "build"):
        run(copy / "examples/react", "npm", "run", script)
    return copy / "examples/react"


@pytest.fixture
def url(folder, server, app):
    port = free_port()
    variables = environment(url=server.url) | {"SITE_KEY": app["token"], "PORT": str(port)}
    with site_on(port, ["node", "dist/server.js"], folder, variables) as address:
        yield address


@pytest.fixture
def visitor(new_visitor):
    return new_visitor(DESKTOP | {"timezone_id": zone_at_noon()})


@pytest.fixture
def warnings(visitor):
    """What scripts have complained of. The browser's own word on a missing icon has no arguments."""
    heard = []
    visitor.page.on(
        "console", lambda it: it.type in ("warning", "error") and it.args and heard.append(it.text)
    )
    return heard


def play_and_give_up(visitor):
    visitor.press("Start")
    visitor.sees_version(0)
    game = visitor.page.locator("scorpion-table").evaluate("({ play }) => (play.resign(), play.saved())")
    expect(visitor.page.locator("main > p")).to_have_text("Days won in a row: 0")  # so React has hydrated
    return game


def test_after_hydration_the_player_is_the_sites_user(visitor, url, warnings, referee, app):
    stranger = referee.sign_up("Stranger")
    referee.act(referee.start(player=stranger, deal={"kind": "daily"}), {"type": "resign"}, player=stranger)
    page = visitor.page
    assert '<scorpion-table server="' in page.request.post(f"{url}/sign-in").text()
    page.goto(url)
    expect(visitor.button("Start")).to_be_visible()
    visitor.sees_all_loaded()
    assert sum(it.url == f"{url}/token" for it in visitor.requests) == 1
    game = play_and_give_up(visitor)

    user = referee.call("GET", "/apps/me/players/user-1", app)
    assert (game["player_id"], game["ranked"]) == (user["id"], True)
    expect(page.locator("scorpion-board [part~=me] th")).to_have_text("Ada")
    expect(page.locator("scorpion-board [part~=row]")).to_have_count(1)
    assert [it.url for it in visitor.requests if it.url.endswith("/v1/players")] == []
    assert warnings == []


def test_nobody_plays_as_a_guest_and_may_join_the_public_board(visitor, url, warnings):
    visitor.page.goto(url)
    play_and_give_up(visitor)
    visitor.page.get_by_role("textbox").fill("Grace")
    visitor.keys("Enter")
    expect(visitor.page.locator("scorpion-board [part~=me] th")).to_have_text("Grace")
    assert warnings == []


def test_the_build_would_warn_of_a_mismatch(visitor, url, warnings):
    altered = httpx.get(url).text.replace("<main>", '<main id="other">')
    visitor.page.route(f"{url}/", lambda route: route.fulfill(body=altered, content_type="text/html"))
    with visitor.page.expect_console_message(lambda message: "hydrated" in message.text):
        visitor.page.goto(url)
    assert len(warnings) == 1


def test_rendered_in_the_browser_it_takes_properties_and_handlers(visitor, url, folder, referee, app):
    (folder / "alone.jsx").write_text(WITHOUT_A_SERVER)
    script = run(folder, "npx", "esbuild", "alone.jsx", "--bundle", "--format=esm", "--jsx=automatic")
    visitor.page.route(
        "**/bundle.js", lambda route: route.fulfill(body=script, content_type="text/javascript")
    )
    visitor.page.request.post(f"{url}/sign-in")
    visitor.page.goto(url)
    visitor.press("Go")
    expect(visitor.page).to_have_title(referee.call("GET", "/apps/me/players/user-1", app)["id"])


def test_no_cache_may_keep_the_token_routes_answer(url):
    with httpx.Client(base_url=url, timeout=60) as http:
        nobody, _, user = http.get("/token"), http.post("/sign-in"), http.get("/token")
    assert (nobody.status_code, user.status_code, list(user.json())) == (204, 200, ["token"])
    assert [reply.headers["Cache-Control"] for reply in (nobody, user)] == ["no-store"] * 2


def test_the_types_have_just_the_observed_attributes_and_refuse_what_is_wrong(folder):
    lines = [USES, *(f"// @ts-expect-error\n{misuse};" for misuse in MISUSES)]
    for name, observed in json.loads(run(folder, "node", "--input-type=module", "--eval", OBSERVED)).items():
        names = f'keyof import("scorpion-solitaire/react").{name}Attributes'
        lines.append(f"({json.dumps(dict.fromkeys(observed, 0))}) satisfies Record<{names}, 0>;")
    (folder / "uses.tsx").write_text("\n".join(lines))
    run(folder, "npx", "tsc", "--noEmit")


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "examples/react/package-lock.json").read_text()
