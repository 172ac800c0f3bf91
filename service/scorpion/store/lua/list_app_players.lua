#!lua flags=no-writes
-- External ids and their players' ids in turn, or nothing while some have yet to be put in order.
-- keys: app_players app_users
-- args: after limit
if redis.call('ZCARD', app_users) < redis.call('HLEN', app_players) then return false end
local found = {}
for _, external_id in ipairs(redis.call('ZRANGE', app_users, '(' .. after, '+', 'BYLEX', 'LIMIT', 0, limit)) do
  found[#found + 1] = external_id
  found[#found + 1] = redis.call('HGET', app_players, external_id)
end
return found
