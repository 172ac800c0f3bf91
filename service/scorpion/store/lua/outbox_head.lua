#!lua flags=allow-oom
-- Drops the entry that has been dealt with, if it is still first. Gives the next one, with the profile.
local pending, outbox, profile = unpack(KEYS)
local player_id, done = unpack(ARGV)

if done ~= '' and redis.call('LINDEX', pending, 0) == done then redis.call('LPOP', pending) end
local head = redis.call('LINDEX', pending, 0)
if not head then
  redis.call('ZREM', outbox, player_id)
  return {}
end
return {head, redis.call('HGETALL', profile)}
