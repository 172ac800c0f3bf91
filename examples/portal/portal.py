"""A games portal with a daily of its own, streaks and a monthly season. It keeps every result in SQLite.

Webhooks bring results at once, and the feed fills any gap. See docs/guides/portals.md to run it.
"""

import logging
import secrets
import threading
import time
import unicodedata
from collections import defaultdict
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, reset_tzpath

import click
import daily
import httpx
from flask import Flask, abort, redirect, render_template, request, session
from ledger import Ledger
from standardwebhooks import Webhook, WebhookVerificationError
from werkzeug import Response
from werkzeug.exceptions import HTTPException

CATCH_UP_SECONDS = 60
EVENTS = ["game.finished", "achievement.earned", "tournament.finished"]


def call(scorpion: httpx.Client, method: str, path: str, **options: Any) -> Any:
    return scorpion.request(method, path, **options).raise_for_status().json()


def subscribe(scorpion: httpx.Client, ledger: Ledger, url: str) -> None:
    """Make sure of a webhook that is on, and whose secret we know. That is shown only once, so it is kept."""
    wanted, webhook = {"url": url, "events": EVENTS}, ledger.recall("webhook")
    existing = [item["id"] for item in call(scorpion, "GET", "/v1/webhooks")["items"]]
    if webhook is not None and webhook["id"] in existing:
        call(scorpion, "PATCH", f"/v1/webhooks/{webhook['id']}", json={**wanted, "enabled": True})
    else:
        ledger.note("webhook", call(scorpion, "POST", "/v1/webhooks", json=wanted))


def read_feed(scorpion: httpx.Client, ledger: Ledger) -> None:
    while True:
        cursor = ledger.recall("cursor")
        reply = scorpion.get("/v1/results", params={"cursor": cursor} if cursor else {})
        if reply.status_code == 410:  # results have lapsed, or Scorpion has been restored from a backup
            logging.warning("Reading the feed from its start: %s", reply.json()["detail"])
            ledger.note("cursor", None)
            continue
        page = reply.raise_for_status().json()
        for result in page["items"]:
            ledger.add_result(result, via="feed")
        ledger.note("cursor", page["next_cursor"])  # only now: a crash repeats results, and skips none
        if not page["items"]:
            return


def open_daily(scorpion: httpx.Client, ledger: Ledger, time_zone: str) -> None:
    """Once made, the series needs no job of ours."""
    listed = call(scorpion, "GET", "/v1/series")["items"]
    series = next((it for it in listed if it["name"] == daily.TERMS["name"]), None)
    series = series or call(scorpion, "POST", "/v1/series", json={**daily.TERMS, "time_zone": time_zone})
    ledger.note("series", series["id"])


def pay(
    scorpion: httpx.Client, ledger: Ledger, contest: str, editions: list[str], coins: dict[str, int], via: str
) -> None:
    held = {player: coins[player] for player in coins if is_suspect(scorpion, player, editions)}
    ledger.pay(contest, {player: coins[player] for player in coins.keys() - held}, held, via)


def is_suspect(scorpion: httpx.Client, player: str, editions: list[str]) -> bool:
    """By the analyses of the games that won the prize."""
    games = f"/v1/apps/me/players/{player}/games"
    return daily.follows_the_hints(
        call(scorpion, "GET", f"/v1/games/{game['id']}/analysis")
        for edition in editions
        for game in call(scorpion, "GET", games, params={"tournament": edition, "status": "won"})["items"]
    )


def pay_what_is_final(scorpion: httpx.Client, ledger: Ledger) -> None:
    """A day's webhook may never have come, and a season sends none."""
    series, seasons = f"/v1/series/{ledger.recall('series')}", defaultdict(list)
    zone, settled = ZoneInfo(call(scorpion, "GET", series)["time_zone"]), ledger.prizes()

    def settle(contest: str, editions: list[str], prizes: tuple[int, ...], path: str, **query: str) -> None:
        board = contest not in settled and call(scorpion, "GET", path, params={**query, "limit": 100})
        if board and board["period"]["final"]:
            pay(scorpion, ledger, contest, editions, daily.payouts(board["items"], prizes), via="list")

    for day in call(scorpion, "GET", f"{series}/tournaments", params={"limit": 100})["items"]:
        settle(day["id"], [day["id"]], daily.DAY_PRIZES, f"/v1/tournaments/{day['id']}/leaderboard")
        seasons[datetime.fromisoformat(day["starts_at"]).astimezone(zone).strftime("%Y-%m")].append(day["id"])
    for month, days in seasons.items():
        settle(month, days, daily.SEASON_PRIZES, f"{series}/leaderboard", period="month", date=f"{month}-01")


def catch_up(scorpion: httpx.Client, ledger: Ledger, url: str, time_zone: str) -> None:
    # These two each time, since a restore may have taken the webhook or the series too.
    subscribe(scorpion, ledger, url)
    open_daily(scorpion, ledger, time_zone)
    read_feed(scorpion, ledger)
    pay_what_is_final(scorpion, ledger)


def keep_up(scorpion: httpx.Client, ledger: Ledger, url: str, time_zone: str) -> None:
    while True:
        time.sleep(CATCH_UP_SECONDS)
        try:
            catch_up(scorpion, ledger, url, time_zone)
        except Exception:
            logging.exception("Could not catch up. Trying again later.")


def account_of(name: str) -> str:
    """The same for names that differ only in spaces, case, encoding or invisible characters."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return " ".join("".join(it for it in letters if unicodedata.category(it) != "Cf").split())


def create_portal(scorpion: httpx.Client, ledger: Ledger) -> Flask:
    portal = Flask(__name__)
    portal.secret_key = ledger.recall("cookie key") or secrets.token_hex()
    portal.config["SESSION_COOKIE_SAMESITE"] = "Lax"
    ledger.note("cookie key", portal.secret_key)

    def visitor() -> str:
        return session.setdefault("player", secrets.token_hex(16))

    @portal.after_request
    def forbid_caching(reply: Response) -> Response:
        """Or a CDN would give one user's token, or page, to another."""
        reply.cache_control.no_store = True
        return reply

    @portal.get("/")
    def play() -> str:
        """The daily for a user, and an ordinary game for a visitor."""
        server = str(scorpion.base_url).rstrip("/")
        return render_template("play.html", server=server, series=ledger.recall("series"))

    @portal.get("/token")
    def make_token() -> dict[str, Any]:
        """The elements' `token-url`. They play straight against Scorpion, and ask again when it expires."""
        player = f"/v1/apps/me/players/{visitor()}"
        fields = {"name": session["name"]} if "name" in session else {"guest": True}
        call(scorpion, "PUT", player, json=fields)
        return {"token": call(scorpion, "POST", f"{player}/tokens", json={"expires_in": 3600})["token"]}

    @portal.post("/sign-in")
    def sign_in() -> Response:
        """A real portal checks a password first."""
        name = " ".join(request.form["name"].split())
        account = account_of(name)
        # A new user keeps the player that they visited as. Players are never merged.
        player = ledger.player_of(account) or (secrets.token_hex(16) if "name" in session else visitor())
        call(scorpion, "PUT", f"/v1/apps/me/players/{player}", json={"name": name})
        ledger.add_user(account, player)
        session.update(name=name, player=player)
        return redirect("/", 303)

    @portal.post("/sign-out")
    def sign_out() -> Response:
        """Tabs that are still open then lose their tokens, and other devices ask for new ones."""
        player = visitor()
        session.clear()
        scorpion.delete(f"/v1/apps/me/players/{player}/tokens")
        return redirect("/", 303)

    @portal.get("/me")
    def record() -> dict[str, Any]:
        """The app's key reads a user's streak, with no token of theirs."""
        series, query = f"/v1/series/{ledger.recall('series')}", {"player": visitor()}
        standing = call(scorpion, "GET", series, params=query)["me"] if "name" in session else None
        return {"player": visitor(), "daily": standing, **ledger.of_player(visitor())}

    @portal.get("/prizes")
    def prizes() -> dict[str, Any]:
        """What has been paid, and what is held for a person to look at."""
        return ledger.prizes()

    @portal.errorhandler(HTTPException)
    def show_error(error: HTTPException) -> tuple[str, int]:
        return render_template("error.html", why=error.description), error.code or 500

    @portal.errorhandler(httpx.HTTPError)
    def show_failure(error: httpx.HTTPError) -> tuple[str, int]:
        """Only a refused name is the visitor's to mend."""
        if isinstance(error, httpx.HTTPStatusError) and error.response.status_code == 422:
            return render_template("error.html", why=error.response.json()["errors"][0]["detail"]), 422
        logging.error("A call to Scorpion failed: %s", error)
        return render_template("error.html", why="The game cannot be reached. Try again soon."), 503

    @portal.post("/webhook")
    def receive() -> tuple[str, int]:
        signature = Webhook(ledger.recall("webhook")["secret"])
        try:
            event = signature.verify(request.get_data(), dict(request.headers))
        except (WebhookVerificationError, ValueError):
            abort(401)
        data = event["data"]
        if event["type"] == "game.finished":
            ledger.add_result(data, via="webhook")
        elif event["type"] == "achievement.earned":
            ledger.add_badge(data["external_id"], data["achievement"]["id"])
        elif event["type"] == "tournament.finished" and data.get("series_id") == ledger.recall("series"):
            coins = daily.payouts(data["rows"], daily.DAY_PRIZES)
            pay(scorpion, ledger, data["id"], [data["id"]], coins, via="webhook")
        return "", 204

    return portal


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--key", envvar="PORTAL_KEY", show_envvar=True, required=True, help="The app's key.")
@click.option("--scorpion", "url", default="http://127.0.0.1:8000")
@click.option("--time-zone", default="UTC", help="Where the daily changes at midnight. It is set for good.")
@click.option("--port", default=9000)
@click.option("--database", type=click.Path(dir_okay=False, path_type=Path), default="portal.db")
def main(key: str, url: str, time_zone: str, port: int, database: Path) -> None:
    reset_tzpath(())  # zones then come from the tzdata package, as Scorpion's do
    scorpion = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=30)
    ledger, own_url = Ledger(database), f"http://127.0.0.1:{port}/webhook"
    try:
        catch_up(scorpion, ledger, own_url, time_zone)
    except httpx.HTTPStatusError as error:
        raise click.ClickException(f"Scorpion refused: {error.response.text}") from None
    except httpx.TransportError as error:
        raise click.ClickException(f"Scorpion does not answer at {url}: {error}") from None
    threading.Thread(target=keep_up, args=(scorpion, ledger, own_url, time_zone), daemon=True).start()
    create_portal(scorpion, ledger).run("127.0.0.1", port)


if __name__ == "__main__":
    main()
