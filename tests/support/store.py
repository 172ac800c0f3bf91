"""Looking into Redis behind the service's back."""

from scorpion.store.redis.connection import STORE_ERRORS


def contents(redis):
    readers = {
        b"string": redis.get,
        b"hash": redis.hgetall,
        b"set": lambda key: sorted(redis.smembers(key)),
        b"zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"stream": redis.xrange,
    }
    return {key: readers[redis.type(key)](key) for key in redis.scan_iter(count=1000)}


def succeeds(call):
    try:
        return call()
    except STORE_ERRORS:
        return False
