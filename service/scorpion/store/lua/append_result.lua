#!lua
-- Adds a game to its app's feed, once. An id is a time that never runs back, and the result's number.
local app, feed, fed_games = unpack(KEYS)
local game_id, record, now = unpack(ARGV)

if redis.call('ZSCORE', fed_games, game_id) then return 0 end
local time = redis.call('HGET', app, 'fed_at') or '0'
if tonumber(now) > tonumber(time) then time = now end

redis.call('HINCRBY', app, 'fed', 1)
redis.call('HSET', app, 'fed_at', time)
redis.call('XADD', feed, time .. '-' .. redis.call('HGET', app, 'fed'), 'result', record)
redis.call('ZADD', fed_games, time, game_id)
return 1
