#!lua flags=allow-oom
-- Drops the deliveries whose entries have lapsed from the feed. Then says what there is to do:
-- how many are due, how many are pending, and the cursor if the feed has moved beyond it.
-- include: feed
-- include: deliveries
local webhooks, cursors, _, due, pending = unpack(KEYS, 5)
local webhook_id, now = unpack(ARGV)

local newest, oldest = newest_position(), redis.call('XRANGE', feed, '-', '+', 'COUNT', 1)[1]
drop_deliveries(7, 0, oldest and number_of(oldest[1]) - 1 or number_of(newest), 500)

local cursor = redis.call('HGET', cursors, webhook_id)
if redis.call('HGET', app, 'key') == '' or not cursor then return {0, 0, false} end
local sending = sending_webhook(app, webhooks, webhook_id)
return {sending and redis.call('ZCOUNT', due, '-inf', now) or 0, redis.call('ZCARD', pending), cursor ~= newest and cursor}
