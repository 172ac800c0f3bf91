"""The client's calls about webhooks."""

from collections.abc import Iterator, Sequence

from scorpion.client._http import Http, route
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
        return self._http.get(Webhook, route("/v1/webhooks/{}", webhook))

    def update_webhook(
        self,
        webhook: Webhook | str,
        *,
        url: str | None = None,
        events: Sequence[str] | None = None,
        enabled: bool | None = None,
    ) -> Webhook:
        """What is left out keeps its value."""
        body = {"url": url, "events": events, "enabled": enabled}
        return self._http.call(Webhook, "PATCH", route("/v1/webhooks/{}", webhook), body)

    def rotate_webhook_secret(
        self, webhook: Webhook | str, *, idempotency_key: str | None = None
    ) -> NewWebhook:
        """For 24 hours, requests are also signed with the old one."""
        return self._http.post_once(NewWebhook, route("/v1/webhooks/{}/rotate", webhook), key=idempotency_key)

    def test_webhook(self, webhook: Webhook | str) -> Attempt:
        """Sends one "webhook.test" event. A failure is the attempt's `error`, and raises nothing."""
        return self._http.call(Attempt, "POST", route("/v1/webhooks/{}/test", webhook))

    def delete_webhook(self, webhook: Webhook | str) -> None:
        self._http.delete(route("/v1/webhooks/{}", webhook))

    def deliveries(
        self, webhook: Webhook | str, *, status: str | Sequence[str] | None = None
    ) -> Iterator[Delivery]:
        """Newest first."""
        path = route("/v1/webhooks/{}/deliveries", webhook)
        return self._http.items(Delivery, path, status=status, limit=200)

    def delivery(self, webhook: Webhook | str, delivery: Delivery | str) -> Delivery:
        return self._http.get(Delivery, route("/v1/webhooks/{}/deliveries/{}", webhook, delivery))

    def retry_delivery(self, webhook: Webhook | str, delivery: Delivery | str) -> Delivery:
        path = route("/v1/webhooks/{}/deliveries/{}/retry", webhook, delivery)
        return self._http.call(Delivery, "POST", path)
