#!lua flags=allow-oom
-- Moves a game that is still in the expiry index. A script, since a full Redis refuses a plain ZADD.
local member, time = unpack(ARGV)
redis.call('ZADD', KEYS[1], 'XX', time, member)
