#!lua
local pending, outbox, profile = unpack(KEYS)
local player_id, now, entry = unpack(ARGV)
if redis.call('EXISTS', profile) == 0 then return 0 end
redis.call('RPUSH', pending, entry)
return redis.call('ZADD', outbox, 'NX', now, player_id)
