#!lua flags=allow-oom
-- Writes the totals and marks the first entry counted, in one step. Only the first entry is ever counted,
-- so while it stands unchanged, the totals that the caller read are still the totals.
local pending, profile, totals = unpack(KEYS)
local entry, counted_entry = unpack(ARGV)

if redis.call('LINDEX', pending, 0) ~= entry then return false end
if entry == counted_entry then return tonumber(redis.call('HGET', profile, 'counted')) end

for at = 3, #ARGV, 2 do redis.call('HSET', totals, ARGV[at], ARGV[at + 1]) end
redis.call('LSET', pending, 0, counted_entry)
return redis.call('HINCRBY', profile, 'counted', 1)
