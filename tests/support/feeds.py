"""Putting an app's feed and webhooks back: to an earlier moment, or into the first release's format."""

import json

from scorpion.store import keys

_SINCE_FORMAT_1 = ["enabled", "rotations", "old_secrets", "tournament_id", "excluded", "round", "difficulty"]


def snapshot(redis):
    return {key: redis.dump(key) for key in redis.scan_iter(count=1000)}


def restore(redis, saved):
    redis.flushall()
    for key, value in saved.items():
        redis.restore(key, 0, value, replace=True)


def store_as_format_1(api, app_id):
    redis = api.redis
    records = redis.hgetall(keys.feed_records(app_id))
    positions = [position for position, _ in redis.xrange(keys.feed(app_id))]
    redis.delete(keys.feed(app_id), keys.feed_records(app_id), keys.feed_users(app_id))
    for position in positions:
        redis.xadd(keys.feed(app_id), {"result": _in_format_1(records[position])}, position)
    for name in [keys.webhooks(app_id), *map(keys.deliveries, api.services.store.webhooks.of_app(app_id))]:
        for field, stored in redis.hgetall(name).items():
            redis.hset(name, field, _in_format_1(stored))


def _in_format_1(stored):
    def older(fields):
        return {name: value for name, value in fields.items() if name not in _SINCE_FORMAT_1}

    return json.dumps(json.loads(stored, object_hook=older) | {"format": 1})
