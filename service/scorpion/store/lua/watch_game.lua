#!lua flags=allow-oom
-- Asks for the game's changes to be published for a while, and gives its stamp.
-- keys: game watched
-- args: duration
local stamp = redis.call('GETRANGE', game, STAMP_AT, STAMP_AT + STAMP_SIZE - 1)
if stamp ~= '' then redis.call('SET', watched, 1, 'PX', duration) end
return stamp
