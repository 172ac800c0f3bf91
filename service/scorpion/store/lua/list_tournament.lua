#!lua
-- Lists a new tournament as its maker's, unless the Idempotency-Key has been used or the maker has too many.
-- include: used_keys
local maker, list, not_over, key_days = KEYS[1], KEYS[2], KEYS[3], {unpack(KEYS, 4)}
local id, member, ends_at, most, key, used_key, now = unpack(ARGV)

if redis.call('EXISTS', maker) == 0 then return {'gone'} end
local first_use = first_use_of(key, key_days, now)
if first_use then return {'repeated', first_use} end
redis.call('ZREMRANGEBYSCORE', not_over, '-inf', now)
if redis.call('ZCARD', not_over) >= tonumber(most) then return {'too_many'} end

redis.call('ZADD', list, 0, member)
redis.call('ZADD', not_over, ends_at, id)
note_use_of(key, key_days, used_key)
return {'listed'}
