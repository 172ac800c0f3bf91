#!lua flags=allow-oom
-- Adds a game or a tournament to its app's feed, once. A position's time never runs back.
-- keys: feed_users fed_games
-- args: id record external_id now
-- include: feed
if redis.call('ZSCORE', fed_games, id) then return 0 end
local time = redis.call('HGET', app, 'fed_at') or '0'
if tonumber(now) > tonumber(time) then time = now end
redis.call('HINCRBY', app, 'fed', 1)
redis.call('HSET', app, 'fed_at', time)

local position = newest_position()
redis.call('XADD', feed, position, 'before', redis.call('HGET', feed_users, external_id) or '')
redis.call('HSET', feed_records, position, record)
if external_id ~= '' then redis.call('HSET', feed_users, external_id, position) end
redis.call('ZADD', fed_games, time, id)
return 1
