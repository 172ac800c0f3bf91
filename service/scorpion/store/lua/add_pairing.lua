#!lua
-- Lists a code as unused, unless the Idempotency-Key has been used. At the limit, the oldest code makes way.
-- Gives the key's first use, and the code that is now of no use. Absent is empty.
-- include: used_keys
local pairings, key_days = KEYS[1], {unpack(KEYS, 2)}
local code, expires_at, key, used_key, now = unpack(ARGV)

if redis.call('ZSCORE', pairings, code) then return {'', ''} end  -- a rerun of this very write
local first_use = first_use_of(key, key_days, now)
if first_use then return {first_use, code} end

local dropped = redis.call('ZCARD', pairings) >= MAX_CODES and redis.call('ZPOPMIN', pairings)[1] or ''
redis.call('ZADD', pairings, expires_at, code)
redis.call('PEXPIRE', pairings, CODE_LIFETIME)
note_use_of(key, key_days, used_key)
return {'', dropped}
