#!lua flags=allow-oom
-- The keys after the first two hold its deliveries.
local webhooks, cursors = unpack(KEYS)
redis.call('UNLINK', unpack(KEYS, 3))
redis.call('HDEL', cursors, ARGV[1])
return redis.call('HDEL', webhooks, ARGV[1])
