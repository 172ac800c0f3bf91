"""What an app does with its webhooks."""

from collections.abc import Collection, Sequence

from scorpion.model.webhooks import EVENTS, MAX_WEBHOOKS, Delivery, DeliveryStatus, Event, Webhook
from scorpion.refusals import Conflict, InvalidField, Refusal
from scorpion.rules.typed import Misread
from scorpion.store.deliveries import place_of
from scorpion.store.ids import new_id
from scorpion.usecases.services import Services
from scorpion.webhooks.signing import new_secret
from scorpion.webhooks.targets import parse_target
from scorpion.words.sentences import say


def create_webhook(services: Services, app_id: str, url: str, events: Collection[Event]) -> Webhook:
    try:
        target = parse_target(url)
    except Misread as error:
        raise InvalidField("/url", error.sentence) from None
    if target.is_plainly_private and not services.webhooks_allow_private:
        raise InvalidField("/url", say("private_address"))
    chosen = [event for event in EVENTS if event in events]
    webhook = Webhook(new_id(), app_id, target.url, chosen, new_secret(), services.clock())
    if not services.store.webhooks.add(webhook):
        raise Conflict("limit_reached.webhooks", max=MAX_WEBHOOKS)
    return webhook


def list_webhooks(services: Services, app_id: str) -> list[Webhook]:
    return services.store.webhooks.of_app(app_id)


def get_webhook(services: Services, app_id: str, webhook_id: str) -> Webhook:
    webhook = services.store.webhooks.get(app_id, webhook_id)
    if webhook is None:
        raise Refusal("not_found", "This app has no such webhook.")
    return webhook


def delete_webhook(services: Services, webhook: Webhook) -> None:
    services.store.webhooks.remove(webhook)


def list_deliveries(
    services: Services, webhook: Webhook, statuses: Sequence[DeliveryStatus], before: int | None, limit: int
) -> tuple[list[Delivery], int | None]:
    """Newest first, and where the next page begins."""
    found = services.store.deliveries.newest(webhook, statuses, before, limit + 1)
    return found[:limit], place_of(found[limit - 1]) if len(found) > limit else None


def get_delivery(services: Services, webhook: Webhook, delivery_id: str) -> Delivery:
    delivery = services.store.deliveries.get(webhook, delivery_id)
    if delivery is None:
        raise Refusal("not_found", "This webhook has no such delivery, or no longer keeps it.")
    return delivery


def retry_delivery(services: Services, webhook: Webhook, delivery_id: str) -> Delivery:
    while True:
        delivery = get_delivery(services, webhook, delivery_id)
        due = delivery._replace(status="pending", next_attempt_at=services.clock())
        if services.store.deliveries.change(webhook, delivery, due):
            return due
