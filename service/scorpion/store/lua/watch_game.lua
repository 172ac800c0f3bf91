#!lua flags=allow-oom
-- Asks for the game's changes to be published for a while, and gives its stamp.
-- include: stamp
local game, watched = unpack(KEYS)
local stamp = stamp_of(game)
if stamp ~= '' then redis.call('SET', watched, 1, 'PX', ARGV[1]) end
return stamp
