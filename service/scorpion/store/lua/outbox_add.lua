#!lua flags=allow-oom
-- include: outbox
local pending, outbox, profile = unpack(KEYS)
local player_id, now, entry = unpack(ARGV)
if redis.call('EXISTS', profile) == 0 then return 0 end
add_to_outbox(pending, outbox, player_id, now, entry)
