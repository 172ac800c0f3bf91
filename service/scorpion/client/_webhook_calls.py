"""The client's calls about webhooks."""

from collections.abc import Iterator, Sequence

from scorpion.client._http import Http, id_of, segment
from scorpion.client._webhooks import Attempt, Delivery, NewWebhook, Webhook


class WebhookCalls:
    """These need an app's key as the token. Each takes a Webhook or a Delivery, or its id."""

    _http: Http

    def create_webhook(
        self, url: str, *, events: Sequence[str] | None = None, idempotency_key: str | None = None
    ) -> NewWebhook:
        """The reply's `secret` is shown this once. "tournament.finished" is sent only if it is named."""
        body = {"url": url, "events": events}
        return self._http.post_once(NewWebhook, "/v1/webhooks", body, key=idempotency_key)

    def webhooks(self) -> Iterator[Webhook]:
        return self._http.items(Webhook, "/v1/webhooks")

    def webhook(self, webhook: Webhook | str) -> Webhook:
        return self._http.get(Webhook, _path(webhook))

    def update_webhook(
        self,
        webhook: Webhook | str,
        *,
        url: str | None = None,
        events: Sequence[str] | None = None,
        enabled: bool | None = None,
    ) -> Webhook:
        """What is left out keeps its value."""
        return self._http.call(
            Webhook, "PATCH", _path(webhook), {"url": url, "events": events, "enabled": enabled}
        )

    def rotate_webhook_secret(
        self, webhook: Webhook | str, *, idempotency_key: str | None = None
    ) -> NewWebhook:
        """For 24 hours, requests are also signed with the old one."""
        return self._http.post_once(NewWebhook, f"{_path(webhook)}/rotate", key=idempotency_key)

    def test_webhook(self, webhook: Webhook | str) -> Attempt:
        """Sends one "webhook.test" event. A failure is the attempt's `error`, and raises nothing."""
        return self._http.call(Attempt, "POST", f"{_path(webhook)}/test")

    def delete_webhook(self, webhook: Webhook | str) -> None:
        self._http.delete(_path(webhook))

    def deliveries(
        self, webhook: Webhook | str, *, status: str | Sequence[str] | None = None
    ) -> Iterator[Delivery]:
        """Newest first."""
        return self._http.items(Delivery, f"{_path(webhook)}/deliveries", status=status, limit=200)

    def delivery(self, webhook: Webhook | str, delivery: Delivery | str) -> Delivery:
        return self._http.get(Delivery, _delivery_path(webhook, delivery))

    def retry_delivery(self, webhook: Webhook | str, delivery: Delivery | str) -> Delivery:
        return self._http.call(Delivery, "POST", f"{_delivery_path(webhook, delivery)}/retry")


def _path(webhook: Webhook | str) -> str:
    return f"/v1/webhooks/{segment(id_of(webhook))}"


def _delivery_path(webhook: Webhook | str, delivery: Delivery | str) -> str:
    return f"{_path(webhook)}/deliveries/{segment(id_of(delivery))}"
