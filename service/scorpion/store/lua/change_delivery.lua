#!lua flags=allow-oom
-- Replaces a delivery that is as the caller last saw it. Without a next attempt it is finished.
local records, due, old_list, new_list = unpack(KEYS)
local id, old, new, place, next_attempt_at, most_finished = unpack(ARGV)

if redis.call('HGET', records, id) ~= old then return 0 end
redis.call('HSET', records, id, new)
redis.call('ZREM', old_list, id)
redis.call('ZADD', new_list, place, id)
if next_attempt_at ~= '' then
  redis.call('ZADD', due, next_attempt_at, id)
else
  redis.call('ZREM', due, id)
  if redis.call('ZCARD', new_list) > tonumber(most_finished) then
    redis.call('HDEL', records, redis.call('ZPOPMIN', new_list)[1])
  end
end
return 1
