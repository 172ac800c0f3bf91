#!lua flags=allow-oom
-- Drops the deliveries whose results have left the feed. Then says what there is to do:
-- how many are due, how many are pending, and the cursor if results lie beyond it.
local app, feed, cursors, records, due, pending, delivered, failed = unpack(KEYS)
local webhook_id, now, places_per_result = unpack(ARGV)

local key, fed = unpack(redis.call('HMGET', app, 'key', 'fed'))
local function number_of(position) return tonumber(position:match('%d+$')) end

local oldest = redis.call('XRANGE', feed, '-', '+', 'COUNT', 1)[1]
local first_kept = oldest and number_of(oldest[1]) or (fed or 0) + 1
for _, list in ipairs({pending, delivered, failed}) do
  for _, id in ipairs(redis.call('ZRANGE', list, 0, first_kept * places_per_result - 1, 'BYSCORE', 'LIMIT', 0, 500)) do
    redis.call('ZREM', list, id)
    redis.call('ZREM', due, id)
    redis.call('HDEL', records, id)
  end
end

local cursor = redis.call('HGET', cursors, webhook_id)
if key == '' or not cursor then return {0, 0, false} end
local behind = oldest and number_of(cursor) < tonumber(fed)
return {redis.call('ZCOUNT', due, '-inf', now), redis.call('ZCARD', pending), behind and cursor or false}
