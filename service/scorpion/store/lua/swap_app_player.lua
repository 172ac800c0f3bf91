#!lua flags=allow-oom
-- Changes which player stands for a user, if it is the one that the caller expects. Empty stands for none.
-- keys: app_players app_users
-- args: external_id expected player_id
if (redis.call('HGET', app_players, external_id) or '') ~= expected then return 0 end
if player_id == '' then
  redis.call('HDEL', app_players, external_id)
  redis.call('ZREM', app_users, external_id)
else
  redis.call('HSET', app_players, external_id, player_id)
  redis.call('ZADD', app_users, 0, external_id)
end
return 1
