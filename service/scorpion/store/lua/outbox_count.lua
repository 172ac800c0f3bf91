#!lua flags=allow-oom
-- Writes the totals and marks a batch of entries counted, in one step. While the player's sequence number
-- stands, the totals that the caller read are still the totals.
-- ARGV: the sequence number as read; the batch's last entry as read; how many at the batch's end are newly
-- counted; those entries as counted; then the changes to the totals.
-- include: totals
local pending, profile, totals = unpack(KEYS)
local sequence, last_entry, fresh = ARGV[1], ARGV[2], tonumber(ARGV[3])

if (redis.call('HGET', profile, 'counted') or '0') ~= sequence then return false end
local last = redis.call('LPOS', pending, last_entry, 'MAXLEN', BATCH)
if not last then return false end
if fresh == 0 then return tonumber(sequence) end

change_totals(totals, 4 + fresh)
for entry = 1, fresh do redis.call('LSET', pending, last - fresh + entry, ARGV[3 + entry]) end
return redis.call('HINCRBY', profile, 'counted', 1)
