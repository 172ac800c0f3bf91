#!lua flags=allow-oom
-- Moves a webhook's cursor on and adds the deliveries for what it passed, unless another worker has.
-- Each delivery is four arguments: id, place, time and record.
local cursors, records, due, pending = unpack(KEYS)
local webhook_id, old_cursor, new_cursor = ARGV[1], ARGV[2], ARGV[3]

if redis.call('HGET', cursors, webhook_id) ~= old_cursor then return 0 end
for i = 4, #ARGV, 4 do
  local id, place, time, record = unpack(ARGV, i, i + 3)
  if redis.call('HSETNX', records, id, record) == 1 then
    redis.call('ZADD', pending, place, id)
    redis.call('ZADD', due, time, id)
  end
end
redis.call('HSET', cursors, webhook_id, new_cursor)
return 1
