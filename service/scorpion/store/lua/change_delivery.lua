#!lua flags=allow-oom
-- Replaces a delivery that is as the caller last saw it. Without a next attempt it is finished.
-- keys: deliveries due old_list new_list
-- args: id old new place next_attempt_at
if redis.call('HGET', deliveries, id) ~= old then return 0 end
redis.call('HSET', deliveries, id, new)
redis.call('ZREM', old_list, id)
redis.call('ZADD', new_list, place, id)
if next_attempt_at ~= '' then
  redis.call('ZADD', due, next_attempt_at, id)
else
  redis.call('ZREM', due, id)
  if redis.call('ZCARD', new_list) > MAX_FINISHED then
    redis.call('HDEL', deliveries, redis.call('ZPOPMIN', new_list)[1])
  end
end
return 1
