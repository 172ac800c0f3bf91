#!lua flags=allow-oom
-- Asks for the game's changes to be published for a while, and gives its stamp.
local game, watched = unpack(KEYS)
local stamp = redis.call('GETRANGE', game, 1, 8)
if stamp ~= '' then redis.call('SET', watched, 1, 'PX', ARGV[1]) end
return stamp
