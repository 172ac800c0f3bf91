"""From an app's feed to its receivers, at least once. Several workers may do this at once."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import orjson
import structlog

from scorpion.model.time import SECOND
from scorpion.model.webhooks import MAX_PENDING, Attempt, Delivery, Event, Webhook
from scorpion.store.feeds import FeedItem, Position
from scorpion.usecases.services import Services
from scorpion.webhooks.courier import ATTEMPT_SECONDS, Courier
from scorpion.webhooks.retries import after_attempt
from scorpion.webhooks.signing import message_id, signed_headers
from scorpion.webhooks.targets import parse_target

LEASE = 4 * ATTEMPT_SECONDS * SECOND
_BATCH = 500

Presenter: TypeAlias = Callable[[FeedItem, str | None], dict[str, Any]]  # a result, and an achievement's id

log = structlog.get_logger()


def queue_deliveries(services: Services, webhook: Webhook) -> int:
    """Turn the next results into deliveries, and say about how many deliveries are due."""
    store, now = services.store, services.clock()
    due, pending, cursor = store.deliveries.survey(webhook, now)
    if cursor is None or pending >= MAX_PENDING:
        return due
    items = store.feeds.read(webhook.app_id, cursor, min(_BATCH, MAX_PENDING - pending)).items
    new = [
        delivery
        for item in items
        for delivery in _deliveries_of(item, now)
        if delivery.event in webhook.events
    ]
    if items:
        store.deliveries.add(webhook, cursor, items[-1].position, new)
    return due + len(new)


def send_next(services: Services, courier: Courier, present: Presenter, webhook: Webhook) -> bool:
    """Make one attempt. False if none was due."""
    store, now = services.store, services.clock()
    delivery = store.deliveries.claim(webhook, now, LEASE)
    if delivery is None:
        return False
    just_before = Position(delivery.created_at, delivery.result_number - 1)
    items = store.feeds.read(webhook.app_id, just_before, 1).items
    if not items or items[0].position.number != delivery.result_number:
        return True  # its result has lapsed, and the next survey drops it
    body = orjson.dumps(present(items[0], delivery.achievement_id))
    headers = signed_headers(webhook.secret, delivery.id, body, now)
    outcome = courier.post(parse_target(webhook.url), headers, body)
    tried = after_attempt(delivery, Attempt(now, max(services.clock() - now, 0), *outcome))
    store.deliveries.change(webhook, delivery, tried)
    # Never the URL, which may hold a secret of the receiver's.
    (log.info if outcome.error else log.debug)(
        "webhook_attempted",
        app=webhook.app_id,
        webhook=webhook.id,
        delivery=delivery.id,
        attempts=tried.attempts,
        status=tried.status,
        **outcome._asdict(),
    )
    return True


def _deliveries_of(item: FeedItem, now: int) -> Iterator[Delivery]:
    game_id, (time, number) = item.result.game_id, item.position
    for part, achievement_id in enumerate([None, *item.earned]):
        event: Event = "achievement.earned" if achievement_id else "game.finished"
        message = message_id(event, game_id, achievement_id)
        yield Delivery(message, event, game_id, achievement_id, time, number, part, next_attempt_at=now)
