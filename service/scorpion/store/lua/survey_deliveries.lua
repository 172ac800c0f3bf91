#!lua flags=allow-oom
-- Drops the deliveries whose entries have lapsed from the feed. Then says what there is to do:
-- how many are due, how many are pending, and the cursor if the feed has moved beyond it.
-- keys: webhook_cursors due pending
-- args: now
-- include: feed
-- include: deliveries
-- include: sending_webhook
local newest, oldest = newest_position(), redis.call('XRANGE', feed, '-', '+', 'COUNT', 1)[1]
drop_deliveries(queues[1], 0, oldest and number_of(oldest[1]) - 1 or number_of(newest), 500)

local cursor = redis.call('HGET', webhook_cursors, webhook_id)
if redis.call('HGET', app, 'key') == '' or not cursor then return {0, 0, false} end
local due_now = sending_webhook() and redis.call('ZCOUNT', due, '-inf', now) or 0
return {due_now, redis.call('ZCARD', pending), cursor ~= newest and cursor}
