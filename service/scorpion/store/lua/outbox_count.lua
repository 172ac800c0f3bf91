#!lua flags=allow-oom
-- Writes the totals and marks a batch of entries counted, in one step. While the player's sequence number
-- stands, the totals that the caller read are still the totals.
-- `last_entry` ends the batch as it was read, and `counted` replaces the entries at the batch's end.
-- keys: pending profile totals
-- args: sequence last_entry counted[]
-- include: totals
if (redis.call('HGET', profile, 'counted') or '0') ~= sequence then return false end
local last = redis.call('LPOS', pending, last_entry, 'MAXLEN', BATCH)
if not last then return false end
if #counted == 0 then return tonumber(sequence) end

change_totals(totals)
for at, entry in ipairs(counted) do redis.call('LSET', pending, last - #counted + at, entry) end
return redis.call('HINCRBY', profile, 'counted', 1)
