#!lua flags=allow-oom
-- Adds a webhook, with its cursor at the end of the app's feed, or replaces one that is as the caller saw it.
-- include: feed
-- include: used_keys
local webhooks, cursors, key_days = KEYS[5], KEYS[6], {unpack(KEYS, 7)}
local id, old, new, key, used_key, now = unpack(ARGV)

local stored = redis.call('HGET', webhooks, id) or ''
if stored == new then return 'saved' end  -- no change, or a rerun of this very write
if stored ~= old or first_use_of(key, key_days, now) then return 'stale' end
if old == '' then
  if redis.call('HLEN', webhooks) >= MAX_WEBHOOKS then return 'too_many' end
  redis.call('HSET', cursors, id, newest_position())
end
redis.call('HSET', webhooks, id, new)
note_use_of(key, key_days, used_key)
return 'saved'
