"""Each app's webhooks. A secret is kept as it is, since signing needs it."""

from scorpion.model.webhooks import MAX_WEBHOOKS, Webhook
from scorpion.store import keys
from scorpion.store.codecs.records import RecordFormat
from scorpion.store.redis.scripts import Redis, Script

_FORMAT = RecordFormat("webhook")
_ADD, _REMOVE = Script("add_webhook"), Script("remove_webhook")


class Webhooks:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def add(self, webhook: Webhook) -> bool:
        """False if its app has all that it may."""
        app_id = webhook.app_id
        self._redis.sadd(keys.APPS_WITH_WEBHOOKS, app_id)  # first, since it is in another slot
        script_keys = [keys.app(app_id), keys.webhooks(app_id), keys.webhook_cursors(app_id)]
        return bool(
            _ADD(self._redis, script_keys, webhook.id, _FORMAT.dump(**webhook._asdict()), MAX_WEBHOOKS)
        )

    def get(self, app_id: str, webhook_id: str) -> Webhook | None:
        stored = self._redis.hget(keys.webhooks(app_id), webhook_id)
        return Webhook(**_FORMAT.load(stored)) if stored else None

    def of_app(self, app_id: str) -> list[Webhook]:
        found = [Webhook(**_FORMAT.load(stored)) for stored in self._redis.hvals(keys.webhooks(app_id))]
        return sorted(found, key=lambda webhook: (webhook.created_at, webhook.id))

    def app_ids(self) -> list[str]:
        return [app_id.decode() for app_id in self._redis.smembers(keys.APPS_WITH_WEBHOOKS)]

    def remove(self, webhook: Webhook) -> None:
        of_app = [keys.webhooks(webhook.app_id), keys.webhook_cursors(webhook.app_id)]
        _REMOVE(self._redis, [*of_app, *keys.all_deliveries(webhook)], webhook.id)
