#!lua flags=allow-oom
-- Adds a game or a tournament to its app's feed, once. A position's time never runs back.
-- include: feed
local fed = KEYS[5]
local id, record, external_id, now = unpack(ARGV)

if redis.call('ZSCORE', fed, id) then return 0 end
local time = redis.call('HGET', app, 'fed_at') or '0'
if tonumber(now) > tonumber(time) then time = now end
redis.call('HINCRBY', app, 'fed', 1)
redis.call('HSET', app, 'fed_at', time)

local position = newest_position()
redis.call('XADD', feed, position, 'before', redis.call('HGET', users, external_id) or '')
redis.call('HSET', records, position, record)
if external_id ~= '' then redis.call('HSET', users, external_id, position) end
redis.call('ZADD', fed, time, id)
return 1
