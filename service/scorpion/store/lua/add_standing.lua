#!lua flags=allow-oom
-- Adds a field to the totals of a player who is still there, unless they have it.
local profile, totals = unpack(KEYS)
if redis.call('EXISTS', profile) == 0 then return 0 end
return redis.call('HSETNX', totals, ARGV[1], ARGV[2])
