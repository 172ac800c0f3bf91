#!lua flags=allow-oom
-- Changes which player stands for a user, if it is the one that the caller expects. Empty stands for none.
local players, users = unpack(KEYS)
local external_id, expected, player_id = unpack(ARGV)

if (redis.call('HGET', players, external_id) or '') ~= expected then return 0 end
if player_id == '' then
  redis.call('HDEL', players, external_id)
  redis.call('ZREM', users, external_id)
else
  redis.call('HSET', players, external_id, player_id)
  redis.call('ZADD', users, 0, external_id)
end
return 1
