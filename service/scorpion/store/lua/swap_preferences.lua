#!lua
-- Stores preferences, if those that they were merged into are still the stored ones.
local profile, expected, preferences = KEYS[1], unpack(ARGV)
if redis.call('HGET', profile, 'preferences') ~= expected then return 0 end
redis.call('HSET', profile, 'preferences', preferences)
return 1
