#!lua flags=allow-oom
-- Moves a webhook's cursor on and adds the deliveries for what it passed, unless another worker has.
-- keys: feed webhook_cursors deliveries due pending
-- args: webhook_id old_cursor new_cursor added[position id place due_at record]
if redis.call('HGET', webhook_cursors, webhook_id) ~= old_cursor then return end
for _, new in ipairs(added) do
  local in_feed = redis.call('XRANGE', feed, new.position, new.position)[1]  -- it may have been erased since
  if in_feed and redis.call('HSETNX', deliveries, new.id, new.record) == 1 then
    redis.call('ZADD', pending, new.place, new.id)
    redis.call('ZADD', due, new.due_at, new.id)
  end
end
redis.call('HSET', webhook_cursors, webhook_id, new_cursor)
