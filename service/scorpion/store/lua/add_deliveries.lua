#!lua flags=allow-oom
-- Moves a webhook's cursor on and adds the deliveries for what it passed, unless another worker has.
-- Each delivery is five arguments: its entry's position in the feed, id, place, time and record.
local feed, cursors, records, due, pending = unpack(KEYS)
local webhook_id, old_cursor, new_cursor = ARGV[1], ARGV[2], ARGV[3]

if redis.call('HGET', cursors, webhook_id) ~= old_cursor then return 0 end
for i = 4, #ARGV, 5 do
  local position, id, place, time, record = unpack(ARGV, i, i + 4)
  -- The entry may have been erased since the caller read it.
  if redis.call('XRANGE', feed, position, position)[1] and redis.call('HSETNX', records, id, record) == 1 then
    redis.call('ZADD', pending, place, id)
    redis.call('ZADD', due, time, id)
  end
end
redis.call('HSET', cursors, webhook_id, new_cursor)
return 1
