#!lua flags=allow-oom
-- Drops the entries that have been dealt with, if they are still first. Gives the next ones, and the profile.
local pending, outbox, profile = unpack(KEYS)
local player_id, count = ARGV[1], tonumber(ARGV[2])

for done = 3, #ARGV do
  if redis.call('LINDEX', pending, 0) == ARGV[done] then redis.call('LPOP', pending) end
end
local entries = redis.call('LRANGE', pending, 0, count - 1)
if #entries == 0 then
  redis.call('ZREM', outbox, player_id)
  return {{}, {}}
end
return {entries, redis.call('HGETALL', profile)}
