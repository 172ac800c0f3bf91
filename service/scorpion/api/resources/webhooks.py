"""An app's webhooks, and their deliveries."""

from functools import cache
from typing import Any, get_args

from marshmallow import Schema, fields, validate

from scorpion.api.http.routing import A_RECORD, Call, Reply, Resource
from scorpion.api.resources.webhook_events import present_test_event
from scorpion.api.schema.fields import count, flag, many, moment, one, one_of, present, text
from scorpion.api.schema.inputs import Choice, Commas, Input, Switch, about, text_length
from scorpion.api.schema.paging import number_in, page, page_of, paging, slice_of
from scorpion.model.webhooks import (
    DEFAULT_EVENTS,
    DELIVERY_STATUSES,
    EVENTS,
    MAX_URL_LENGTH,
    Delivery,
    Failure,
    Webhook,
)
from scorpion.usecases.webhooks import subscriptions as usecases
from scorpion.usecases.webhooks.sending import send_test
from scorpion.webhooks.courier import Courier
from scorpion.words.sentences import say

webhooks = Resource("Webhooks", "An app's results, pushed at least once and signed as Standard Webhooks.")

_WEBHOOK = "/v1/webhooks/{webhook_id}"
_DELIVERY = f"{_WEBHOOK}/deliveries/{{delivery_id}}"


_courier = cache(Courier)  # made at the first test, since loading the certificate authorities is slow


def _url(*, required: bool) -> fields.String:
    description = "An https or http URL on a public address, unless the operator allows others."
    return fields.String(required=required, validate=text_length(MAX_URL_LENGTH), metadata=about(description))


def _events(description: str) -> fields.List[str]:
    some = validate.Length(min=1, error=say("no_events"))
    return fields.List(Choice(EVENTS), validate=some, metadata=about(description))


class WebhookRequestSchema(Input):
    url = _url(required=True)
    events = _events("`game.finished` and `achievement.earned` if not given.")


class WebhookChangeSchema(Input):
    """A field that is left out keeps its value."""

    url = _url(required=False)
    events = _events("For what happens from now on.")
    enabled = Switch(metadata=about("True sends what has waited."))


class DeliveriesQuery(paging("[0-9]{1,15}")):  # type: ignore[misc]
    status = Commas(Choice(DELIVERY_STATUSES), metadata=about("Every status if not given."))


class WebhookSchema(Schema):
    id = text()
    url = text()
    events = many(one_of(EVENTS))
    enabled = flag("A 410 from the receiver makes it false. Deliveries wait while it is.")
    created_at = moment()


class NewWebhookSchema(WebhookSchema):
    secret = text("Shown this once. It verifies the signatures.")


class AttemptSchema(Schema):
    at = moment()
    duration_ms = count()
    response_status = count("Null if no HTTP reply came.", allow_none=True)
    error = text(f"Null after a 2xx. Today one of: {', '.join(get_args(Failure))}.", allow_none=True)


class DeliverySchema(Schema):
    id = text("The `webhook-id` header of every attempt.")
    event = one_of(EVENTS)
    game_id = text("Empty for a tournament's event.")
    tournament_id = text("Only for a tournament's event.", allow_none=True)
    achievement_id = text(allow_none=True)
    status = one_of(DELIVERY_STATUSES, "`failed` once the retries are used up.")
    attempts = count()
    last_attempt = one(AttemptSchema, allow_none=True)
    next_attempt_at = moment("Null unless it is pending.", allow_none=True)
    created_at = moment()


WebhookPageSchema = page_of(WebhookSchema, "WebhookPage")
DeliveryPageSchema = page_of(DeliverySchema, "DeliveryPage")


def present_delivery(delivery: Delivery) -> dict[str, Any]:
    attempt = delivery.last_attempt
    return present(DeliverySchema, delivery, last_attempt=attempt and present(AttemptSchema, attempt))


@webhooks.post(
    "/v1/webhooks",
    access="app",
    body=WebhookRequestSchema,
    reply=NewWebhookSchema,
    statuses={201: "The webhook, with its secret"},
    errors=["limit_reached"],
    located=True,
    stores=A_RECORD,
)
def create_webhook(call: Call) -> Reply:
    """Add a webhook

    It gets the results that come after it. The earlier ones are in `/v1/results`.
    """
    webhook = usecases.create_webhook(
        call.services, call.me, call.body["url"], call.body.get("events", DEFAULT_EVENTS), call.key
    )
    location = _WEBHOOK.format(webhook_id=webhook.id)
    return Reply(present(NewWebhookSchema, webhook), 201, {"Location": location})


@webhooks.get("/v1/webhooks", access="app", query=paging(), reply=WebhookPageSchema)
def list_webhooks(call: Call) -> dict[str, Any]:
    """List your webhooks, oldest first"""
    own = usecases.list_webhooks(call.services, call.me)
    return slice_of([present(WebhookSchema, it) for it in own], call.query)


@webhooks.get(_WEBHOOK, access="app", reply=WebhookSchema)
def get_webhook(call: Call, webhook_id: str) -> dict[str, Any]:
    """Read a webhook"""
    return present(WebhookSchema, _own(call, webhook_id))


@webhooks.patch(_WEBHOOK, access="app", body=WebhookChangeSchema, reply=WebhookSchema)
def change_webhook(call: Call, webhook_id: str) -> dict[str, Any]:
    """Change a webhook, or switch it off or on

    Pending deliveries go to the new URL.
    """
    return present(WebhookSchema, usecases.change_webhook(call.services, _own(call, webhook_id), **call.body))


@webhooks.post(
    f"{_WEBHOOK}/rotate", access="app", reply=NewWebhookSchema, errors=["limit_reached"], retried=True
)
def rotate_webhook_secret(call: Call, webhook_id: str) -> dict[str, Any]:
    """Give a webhook a new secret

    For 24 hours, requests also carry a signature made with the old one.
    """
    return present(NewWebhookSchema, usecases.rotate_secret(call.services, call.me, webhook_id, call.key))


# It may take 15 seconds, so it has the searches' limit and queue, and holds up no quick call.
@webhooks.post(f"{_WEBHOOK}/test", access="app", policy="solver", reply=AttemptSchema)
def test_webhook(call: Call, webhook_id: str) -> dict[str, Any]:
    """Send a webhook one `webhook.test` event

    The reply is the attempt, whether or not it succeeded. Nothing is stored or tried again.
    """
    services, webhook = call.services, _own(call, webhook_id)
    event = present_test_event(webhook, services.clock())
    return present(
        AttemptSchema, send_test(services, _courier(services.webhooks_allow_private), webhook, event)
    )


@webhooks.delete(_WEBHOOK, access="app", statuses={204: "Deleted"})
def delete_webhook(call: Call, webhook_id: str) -> None:
    """Delete a webhook, with its deliveries, pending or not"""
    usecases.delete_webhook(call.services, _own(call, webhook_id))


@webhooks.get(f"{_WEBHOOK}/deliveries", access="app", query=DeliveriesQuery, reply=DeliveryPageSchema)
def list_deliveries(call: Call, webhook_id: str) -> dict[str, Any]:
    """List a webhook's deliveries, newest first

    Only the newest of those that were delivered or have failed are kept, and none longer than its result.
    """
    statuses, before = call.query.get("status") or DELIVERY_STATUSES, number_in(call.query)
    found, last = usecases.list_deliveries(
        call.services, _own(call, webhook_id), statuses, before, call.query["limit"]
    )
    return page(map(present_delivery, found), last)


@webhooks.get(_DELIVERY, access="app", reply=DeliverySchema)
def get_delivery(call: Call, webhook_id: str, delivery_id: str) -> dict[str, Any]:
    """Read a delivery"""
    return present_delivery(usecases.get_delivery(call.services, _own(call, webhook_id), delivery_id))


@webhooks.post(f"{_DELIVERY}/retry", access="app", reply=DeliverySchema, statuses={202: "It is due now"})
def retry_delivery(call: Call, webhook_id: str, delivery_id: str) -> Reply:
    """Send a delivery again now, whatever its status

    One that has failed gets one more attempt.
    """
    delivery = usecases.retry_delivery(call.services, _own(call, webhook_id), delivery_id)
    return Reply(present_delivery(delivery), 202)


def _own(call: Call, webhook_id: str) -> Webhook:
    return usecases.get_webhook(call.services, call.me, webhook_id)
