"""A games portal that brings its own users to Scorpion, runs a weekend cup, and keeps every result in SQLite.

Webhooks bring results at once, and the feed fills any gap. See docs/guides/portals.md to run it.
"""

import logging
import threading
import time
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click
import cups
import httpx
from flask import Flask, abort, render_template, request
from ledger import Ledger
from standardwebhooks import Webhook, WebhookVerificationError

CATCH_UP_SECONDS = 60
EVENTS = ["game.finished", "achievement.earned", "tournament.finished"]
PRIZE_BOARD = {"deal": "winnable", "period": "week", "limit": 3}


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


def pay_missed_cups(scorpion: httpx.Client, ledger: Ledger) -> None:
    """A cup's end is not in the feed, so this is what stands in for a webhook that never came."""
    for cup in call(scorpion, "GET", "/v1/tournaments", params={"status": "final"})["items"]:
        if ledger.paid_for(cup["id"]) is None:
            board = call(scorpion, "GET", f"/v1/tournaments/{cup['id']}/leaderboard", params={"limit": 100})
            ledger.pay_cup(cup["id"], cups.payouts(board["items"]), via="list")


def catch_up(scorpion: httpx.Client, ledger: Ledger, url: str) -> None:
    subscribe(scorpion, ledger, url)  # each time, since a restore may have taken the webhook too
    read_feed(scorpion, ledger)
    pay_missed_cups(scorpion, ledger)


def keep_up(scorpion: httpx.Client, ledger: Ledger, url: str) -> None:
    while True:
        time.sleep(CATCH_UP_SECONDS)
        try:
            catch_up(scorpion, ledger, url)
        except Exception:
            logging.exception("Could not catch up. Trying again later.")


def create_portal(scorpion: httpx.Client, ledger: Ledger) -> Flask:
    portal = Flask(__name__)
    app_id = call(scorpion, "GET", "/v1/apps/me")["id"]

    @portal.post("/users/<int:user>/sign-in")
    def sign_in(user: int) -> dict[str, Any]:
        """A real portal checks a password first. The user's browser then plays with this token."""
        player = f"/v1/apps/me/players/{user}"
        call(scorpion, "PUT", player, json={"name": f"User {user}"})
        return {"token": call(scorpion, "POST", f"{player}/tokens")["token"]}

    @portal.get("/users/<int:user>/play")
    def play(user: int) -> str:
        """The signed-in user's page: a ranked game for the week's prizes, or the cup that `?cup=` names."""
        server = str(scorpion.base_url).rstrip("/")
        return render_template("play.html", server=server, user=user, cup=request.args.get("cup"))

    @portal.get("/users/<int:user>")
    def record(user: int) -> dict[str, Any]:
        return ledger.of_user(str(user))

    @portal.get("/prizes")
    def prizes() -> dict[str, Any]:
        """The best three of the week that holds `?date=`. Pay them only once it is final."""
        week = {**PRIZE_BOARD, "app": app_id, "date": request.args.get("date", "today")}
        board = call(scorpion, "GET", "/v1/leaderboards/best_game", params=week)
        leaders = [{"rank": row["rank"], "user": row["player"]["external_id"]} for row in board["items"]]
        return {"leaders": leaders, "final": board["period"]["final"]}

    @portal.post("/cups")
    def open_cup() -> dict[str, Any]:
        """A real portal's scheduler does this each Saturday. The key makes a repeat harmless."""
        terms = cups.terms(request.args.get("ends_at"))
        key = {"Idempotency-Key": f"cup {terms['ends_at']}"}
        made = call(scorpion, "POST", "/v1/tournaments", json=terms, headers=key)
        return {"id": made["id"], "ends_at": made["ends_at"]}

    @portal.get("/cups/<cup_id>")
    def cup(cup_id: str) -> dict[str, Any]:
        """What each user stands to win, and what was paid once it was final."""
        board = call(scorpion, "GET", f"/v1/tournaments/{quote(cup_id)}/leaderboard", params={"limit": 100})
        return {"standing": cups.payouts(board["items"]), "paid": ledger.paid_for(cup_id)}

    @portal.errorhandler(httpx.HTTPStatusError)
    def pass_on_refusal(error: httpx.HTTPStatusError) -> tuple[dict[str, Any], int]:
        return {"detail": error.response.json()["detail"]}, error.response.status_code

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
        elif event["type"] == "tournament.finished":
            ledger.pay_cup(data["id"], cups.payouts(data["rows"]), via="webhook")
        return "", 204

    return portal


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--key", envvar="PORTAL_KEY", show_envvar=True, required=True, help="The app's key.")
@click.option("--scorpion", "url", default="http://127.0.0.1:8000")
@click.option("--port", default=9000)
@click.option("--database", type=click.Path(dir_okay=False, path_type=Path), default="portal.db")
def main(key: str, url: str, port: int, database: Path) -> None:
    scorpion = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=30)
    ledger, own_url = Ledger(database), f"http://127.0.0.1:{port}/webhook"
    try:
        catch_up(scorpion, ledger, own_url)
    except httpx.HTTPStatusError as error:
        raise click.ClickException(f"Scorpion refused: {error.response.text}") from None
    except httpx.TransportError as error:
        raise click.ClickException(f"Scorpion does not answer at {url}: {error}") from None
    threading.Thread(target=keep_up, args=(scorpion, ledger, own_url), daemon=True).start()
    create_portal(scorpion, ledger).run("127.0.0.1", port)


if __name__ == "__main__":
    main()
