#!lua flags=allow-oom
-- The last step of a deletion: the player's own keys, the outbox entry that asked for it among them.
local roster, outbox = KEYS[1], KEYS[2]
redis.call('SREM', roster, ARGV[1])
redis.call('ZREM', outbox, ARGV[1])
return redis.call('UNLINK', unpack(KEYS, 3))
