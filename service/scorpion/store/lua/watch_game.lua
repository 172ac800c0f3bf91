#!lua flags=allow-oom
-- Asks for the game's changes to be published for a while, and gives its stamp.
-- keys: game watched
-- args: duration
-- include: stamp
local stamp = stamp_of(game)
if stamp ~= '' then redis.call('SET', watched, 1, 'PX', duration) end
return stamp
