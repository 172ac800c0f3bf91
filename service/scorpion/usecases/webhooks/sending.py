"""From an app's feed to its receivers, at least once. Several workers may do this at once."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import orjson
import structlog

from scorpion.model.time import SECOND
from scorpion.model.webhooks import MAX_PENDING, Attempt, Delivery, Event, Webhook
from scorpion.refusals import Refusal
from scorpion.store.feeds import FeedEntry, FinalTournament, Position
from scorpion.store.ids import new_id
from scorpion.usecases.services import Services
from scorpion.webhooks.courier import ATTEMPT_SECONDS, Courier
from scorpion.webhooks.exhaustion import Exhausted
from scorpion.webhooks.retries import GONE, after_attempt
from scorpion.webhooks.signing import message_id, signed_headers
from scorpion.webhooks.targets import parse_target
from scorpion.webhooks.throttle import Throttle

LEASE = 4 * ATTEMPT_SECONDS * SECOND
_BATCH = 500

# An event's body, from its entry in the feed and the id of the achievement that it is about.
Presenter: TypeAlias = Callable[[Services, FeedEntry, str | None], dict[str, Any]]

log = structlog.get_logger()


def queue_deliveries(services: Services, webhook: Webhook) -> int:
    """Turn the feed's next entries into deliveries, and say about how many deliveries are due."""
    store, now = services.store, services.clock()
    due, pending, cursor = store.deliveries.survey(webhook, now)
    if cursor is None or pending >= MAX_PENDING:
        return due
    page = store.feeds.read(webhook.app_id, cursor, min(_BATCH, MAX_PENDING - pending))
    current = store.webhooks.get(webhook.app_id, webhook.id)  # after the page, so no older than its entries
    if current is None:
        return 0
    new = [
        delivery
        for item in page.items
        for delivery in _deliveries_of(item, now)
        if delivery.event in current.events
    ]
    store.deliveries.add(webhook, cursor, page.end, new)
    return due + len(new) if current.enabled else 0


def send_next(
    services: Services, courier: Courier, present: Presenter, throttle: Throttle, webhook: Webhook
) -> bool:
    """Make one attempt. False if none was due, or the webhook is paused.

    If this raises, the attempt is not counted, and the delivery falls due again when its lease ends.
    """
    store = services.store
    if not throttle.at_once(webhook, services.clock(), 1):
        return False
    claimed = store.deliveries.claim(webhook, services.clock(), LEASE)
    if claimed is None:
        return False
    webhook, delivery = claimed
    entry = store.feeds.get(webhook.app_id, Position(delivery.created_at, delivery.result_number))
    if entry is None:
        return True  # it is damaged, has just been erased with its delivery, or has lapsed
    try:
        event = present(services, entry, delivery.achievement_id)
    except Refusal:  # its tournament is no longer kept
        store.deliveries.change(webhook, delivery, delivery._replace(status="failed", next_attempt_at=None))
        return True
    attempt, retry_after = _attempt(services, courier, webhook, delivery.id, event)
    throttle.note(webhook, attempt, retry_after)
    if attempt.response_status == GONE:
        _switch_off(services, webhook)
    tried = after_attempt(delivery, attempt, retry_after)
    store.deliveries.change(webhook, delivery, tried)
    # Never the URL, which may hold a secret of the receiver's.
    (log.info if attempt.error else log.debug)(
        "webhook_attempted",
        app=webhook.app_id,
        webhook=webhook.id,
        delivery=delivery.id,
        attempts=tried.attempts,
        status=tried.status,
        response_status=attempt.response_status,
        error=attempt.error,
    )
    return True


def send_test(services: Services, courier: Courier, webhook: Webhook, event: dict[str, Any]) -> Attempt:
    """One attempt, even at a webhook that is off. It changes nothing, whatever the answer."""
    message = message_id("webhook.test", new_id(), None)
    try:
        return _attempt(services, courier, webhook, message, event)[0]
    except Exhausted:
        raise Refusal("unavailable", "The server is too busy to call your receiver. Try again.") from None


def _attempt(
    services: Services, courier: Courier, webhook: Webhook, message: str, event: dict[str, Any]
) -> tuple[Attempt, str | None]:
    """With the receiver's Retry-After."""
    now, body = services.clock(), orjson.dumps(event)
    headers = signed_headers(webhook.signing_secrets(now), message, body, now)
    status, error, retry_after = courier.post(parse_target(webhook.url), headers, body)
    return Attempt(now, max(services.clock() - now, 0), status, error), retry_after


def _switch_off(services: Services, attempted: Webhook) -> None:
    """Unless it has been given another URL meanwhile."""
    webhooks = services.store.webhooks
    while (current := webhooks.get(attempted.app_id, attempted.id)) and current.url == attempted.url:
        if webhooks.save(current, current._replace(enabled=False), services.clock()) == "made":
            return


def _deliveries_of(entry: FeedEntry, now: int) -> Iterator[Delivery]:
    if isinstance(entry, FinalTournament):
        message = message_id("tournament.finished", entry.tournament_id, None)
        yield Delivery(message, "tournament.finished", "", None, *entry.position, 0, now, entry.tournament_id)
        return
    game_id = entry.result.game_id
    for part, achievement_id in enumerate([None, *entry.earned]):
        event: Event = "achievement.earned" if achievement_id else "game.finished"
        message = message_id(event, game_id, achievement_id)
        yield Delivery(message, event, game_id, achievement_id, *entry.position, part, next_attempt_at=now)
