#!lua flags=allow-oom
-- Drops the entries that have been dealt with, if they are still first. Gives the next ones, and the profile.
-- keys: pending outbox profile
-- args: player_id done[]
for _, entry in ipairs(done) do
  if redis.call('LINDEX', pending, 0) == entry then redis.call('LPOP', pending) end
end
local entries = redis.call('LRANGE', pending, 0, BATCH - 1)
if #entries == 0 then
  redis.call('ZREM', outbox, player_id)
  return {{}, {}}
end
return {entries, redis.call('HGETALL', profile)}
