"""A games portal that brings its own users to Scorpion, and keeps every result in SQLite.

Webhooks bring results at once, and the feed fills any gap. docs/integrating.md says how to run it.
"""

import logging
import threading
import time
from pathlib import Path
from typing import Any

import click
import httpx
from flask import Flask, abort, request
from ledger import Ledger
from standardwebhooks import Webhook, WebhookVerificationError

CATCH_UP_SECONDS = 60
PRIZE_BOARD = {"deal": "winnable", "period": "week", "limit": 3}


def call(scorpion: httpx.Client, method: str, path: str, **options: Any) -> Any:
    return scorpion.request(method, path, **options).raise_for_status().json()


def subscribe(scorpion: httpx.Client, ledger: Ledger, url: str) -> Webhook:
    """The secret is shown only once, so it is kept for the next start."""
    webhook = ledger.recall("webhook")
    existing = {item["id"]: item["url"] for item in call(scorpion, "GET", "/v1/webhooks")["items"]}
    if webhook is None or existing.get(webhook["id"]) != url:
        if webhook is not None and webhook["id"] in existing:
            scorpion.delete(f"/v1/webhooks/{webhook['id']}").raise_for_status()
        webhook = call(scorpion, "POST", "/v1/webhooks", json={"url": url})
        ledger.note("webhook", webhook)
    return Webhook(webhook["secret"])


def catch_up(scorpion: httpx.Client, ledger: Ledger) -> None:
    while True:
        cursor = ledger.recall("cursor")
        reply = scorpion.get("/v1/results", params={"cursor": cursor} if cursor else {})
        if reply.status_code == 410:
            logging.warning("The portal was away for longer than the feed keeps results, and missed some.")
            ledger.note("cursor", None)
            continue
        page = reply.raise_for_status().json()
        for result in page["items"]:
            ledger.add_result(result, via="feed")
        ledger.note("cursor", page["next_cursor"])  # only now: a crash repeats results, and skips none
        if not page["items"]:
            return


def keep_up(scorpion: httpx.Client, ledger: Ledger) -> None:
    while True:
        time.sleep(CATCH_UP_SECONDS)
        try:
            catch_up(scorpion, ledger)
        except Exception:
            logging.exception("Could not read the feed. Trying again later.")


def create_portal(scorpion: httpx.Client, ledger: Ledger, signature: Webhook) -> Flask:
    portal = Flask(__name__)
    app_id = call(scorpion, "GET", "/v1/apps/me")["id"]

    @portal.post("/users/<int:user>/sign-in")
    def sign_in(user: int) -> dict[str, Any]:
        """A real portal checks a password first. The user's browser then plays with this token."""
        player = f"/v1/apps/me/players/{user}"
        call(scorpion, "PUT", player, json={"name": f"User {user}"})
        return {"token": call(scorpion, "POST", f"{player}/tokens")["token"]}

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

    @portal.post("/webhook")
    def receive() -> tuple[str, int]:
        try:
            event = signature.verify(request.get_data(), dict(request.headers))
        except (WebhookVerificationError, ValueError):
            abort(401)
        result = event["data"]
        if event["type"] == "game.finished":
            ledger.add_result(result, via="webhook")
        elif event["type"] == "achievement.earned":
            ledger.add_badge(result["external_id"], result["achievement"]["id"])
        return "", 204

    return portal


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--key", envvar="PORTAL_KEY", show_envvar=True, required=True, help="The app's key.")
@click.option("--scorpion", "url", default="http://127.0.0.1:8000")
@click.option("--port", default=9000)
@click.option("--database", type=click.Path(dir_okay=False, path_type=Path), default="portal.db")
def main(key: str, url: str, port: int, database: Path) -> None:
    scorpion = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=30)
    ledger = Ledger(database)
    try:
        signature = subscribe(scorpion, ledger, f"http://127.0.0.1:{port}/webhook")
        catch_up(scorpion, ledger)
    except httpx.HTTPStatusError as error:
        raise click.ClickException(f"Scorpion refused: {error.response.text}") from None
    except httpx.TransportError as error:
        raise click.ClickException(f"Scorpion does not answer at {url}: {error}") from None
    threading.Thread(target=keep_up, args=(scorpion, ledger), daemon=True).start()
    create_portal(scorpion, ledger, signature).run("127.0.0.1", port)


if __name__ == "__main__":
    main()
