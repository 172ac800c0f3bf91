#!lua
-- Adds a webhook, if there is room, with its cursor at the end of the app's feed.
local app, webhooks, cursors = unpack(KEYS)
local id, record, most = unpack(ARGV)

if redis.call('HLEN', webhooks) >= tonumber(most) then return 0 end
local newest = redis.call('HMGET', app, 'fed_at', 'fed')
redis.call('HSET', webhooks, id, record)
redis.call('HSET', cursors, id, (newest[1] or '0') .. '-' .. (newest[2] or '0'))
return 1
