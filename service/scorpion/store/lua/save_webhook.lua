#!lua flags=allow-oom
-- Adds a webhook, with its cursor at the end of the app's feed, or replaces one that is as the caller saw it.
-- keys: webhooks webhook_cursors
-- args: id old new
-- include: feed
-- include: used_keys
local stored = redis.call('HGET', webhooks, id) or ''
if stored == new then return {'made'} end  -- no change, or a rerun of this very write
if repeated() then return repeated() end
if stored ~= old then return {'stale'} end
if old == '' then
  if redis.call('HLEN', webhooks) >= MAX_WEBHOOKS then return {'too_many'} end
  redis.call('HSET', webhook_cursors, id, newest_position())
end
redis.call('HSET', webhooks, id, new)
return made()
