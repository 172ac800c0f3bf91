#!lua flags=no-writes
-- External ids and their players' ids in turn, or nothing while some have yet to be put in order.
local players, users = unpack(KEYS)
local after, limit = unpack(ARGV)

if redis.call('ZCARD', users) < redis.call('HLEN', players) then return false end
local found = {}
for _, external_id in ipairs(redis.call('ZRANGE', users, '(' .. after, '+', 'BYLEX', 'LIMIT', 0, limit)) do
  found[#found + 1] = external_id
  found[#found + 1] = redis.call('HGET', players, external_id)
end
return found
