"""What an app does with its webhooks."""

from collections.abc import Collection, Sequence
from functools import partial

from scorpion.model.players import Caller
from scorpion.model.webhooks import (
    EVENTS,
    MAX_ROTATIONS,
    MAX_WEBHOOKS,
    Delivery,
    DeliveryStatus,
    Event,
    Webhook,
)
from scorpion.refusals import Conflict, InvalidField, found
from scorpion.rules.typed import Misread
from scorpion.store.codecs import fingerprints
from scorpion.store.deliveries import place_of
from scorpion.store.idempotency import RequestKey, UsedKey
from scorpion.store.ids import new_id
from scorpion.usecases.idempotency import make_once
from scorpion.usecases.services import Services
from scorpion.usecases.webhooks.sending import queue_deliveries
from scorpion.webhooks.signing import new_secret
from scorpion.webhooks.targets import parse_target
from scorpion.words.sentences import say


def create_webhook(
    services: Services, app_id: str, url: str, events: Collection[Event], key: str | None = None
) -> Webhook:
    now = services.clock()
    new = Webhook(new_id(), app_id, _checked_url(services, url), _in_order(events), new_secret(), now)
    request_key = RequestKey.of(key, fingerprints.of_new_webhook(new.url, new.events), Caller("app", app_id))

    def make() -> Webhook:
        if services.store.webhooks.save(None, new, now, request_key) == "too_many":
            raise Conflict("limit_reached.webhooks", max=MAX_WEBHOOKS)
        return new

    made = make_once(services, request_key, make, partial(_as_first_shown, services, app_id))
    return new._replace(id=made.id, secret=made.secret, created_at=made.created_at)


def rotate_secret(services: Services, app_id: str, webhook_id: str, key: str | None) -> Webhook:
    now = services.clock()
    request_key = RequestKey.of(key, fingerprints.of_rotation(webhook_id), Caller("app", app_id))

    def rotate(old: Webhook) -> Webhook | None:
        new = old.rotated(new_secret(), now)
        if len(new.old_secrets) > MAX_ROTATIONS:
            raise Conflict("limit_reached.rotations", max=MAX_ROTATIONS)
        return new if services.store.webhooks.save(old, new, now, request_key) == "made" else None

    while True:
        make = partial(rotate, get_webhook(services, app_id, webhook_id))
        if rotated := make_once(services, request_key, make, partial(_as_first_shown, services, app_id)):
            return rotated


def change_webhook(
    services: Services,
    webhook: Webhook,
    url: str | None = None,
    events: Collection[Event] | None = None,
    enabled: bool | None = None,
) -> Webhook:
    checked_url = None if url is None else _checked_url(services, url)
    if events is not None:
        queue_deliveries(services, webhook)  # what has already happened goes by the old events
    while True:
        changed = webhook._replace(
            url=checked_url or webhook.url,
            events=_in_order(events or webhook.events),
            enabled=webhook.enabled if enabled is None else enabled,
        )
        if services.store.webhooks.save(webhook, changed, services.clock()) == "made":
            return changed
        webhook = get_webhook(services, webhook.app_id, webhook.id)


def list_webhooks(services: Services, app_id: str) -> list[Webhook]:
    return services.store.webhooks.of_app(app_id)


def get_webhook(services: Services, app_id: str, webhook_id: str) -> Webhook:
    return found(services.store.webhooks.get(app_id, webhook_id), "no_such_webhook")


def delete_webhook(services: Services, webhook: Webhook) -> None:
    services.store.webhooks.remove(webhook.app_id, webhook.id)


def list_deliveries(
    services: Services, webhook: Webhook, statuses: Sequence[DeliveryStatus], before: int | None, limit: int
) -> tuple[list[Delivery], int | None]:
    """Newest first, and where the next page begins."""
    newest = services.store.deliveries.newest(webhook, statuses, before, limit + 1)
    return newest[:limit], place_of(newest[limit - 1]) if len(newest) > limit else None


def get_delivery(services: Services, webhook: Webhook, delivery_id: str) -> Delivery:
    return found(services.store.deliveries.get(webhook, delivery_id), "no_such_delivery")


def retry_delivery(services: Services, webhook: Webhook, delivery_id: str) -> Delivery:
    while True:
        delivery = get_delivery(services, webhook, delivery_id)
        due = delivery._replace(status="pending", next_attempt_at=services.clock())
        if services.store.deliveries.change(webhook, delivery, due):
            return due


def _checked_url(services: Services, url: str) -> str:
    try:
        target = parse_target(url)
    except Misread as error:
        raise InvalidField("/url", error.sentence) from None
    if target.is_plainly_private and not services.webhooks_allow_private:
        raise InvalidField("/url", say("private_address"))
    return target.url


def _in_order(events: Collection[Event]) -> list[Event]:
    return [event for event in EVENTS if event in events]


def _as_first_shown(services: Services, app_id: str, used_key: UsedKey) -> Webhook:
    """The webhook with the secret that the key's first use was shown."""
    webhook = get_webhook(services, app_id, used_key.made)
    return webhook._replace(secret=webhook.secret_after(used_key.version))
