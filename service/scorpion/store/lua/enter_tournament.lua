#!lua flags=allow-oom
-- Lists a tournament as one that the player has entered, unless the player has been erased meanwhile.
local profile, list = unpack(KEYS)
if redis.call('EXISTS', profile) == 1 then redis.call('ZADD', list, 0, ARGV[1]) end
