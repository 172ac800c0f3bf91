#!lua
-- Creates or changes a profile. A change never brings a deleted player back.
-- keys: profile roster guests
-- args: mode fields[] guest_until republish_entry
-- include: outbox
if mode == 'change' and (redis.call('EXISTS', profile) == 0 or redis.call('HEXISTS', profile, 'deleted') == 1) then
  return {}
end

check_outbox()
local function is_excluded() return redis.call('HGET', profile, 'excluded') == 'true' end

local was_excluded = is_excluded()
if #fields > 0 then redis.call('HSET', profile, unpack(fields)) end
if mode == 'draft' then
  redis.call('PEXPIRE', profile, 600000)
  if guest_until ~= '' then redis.call('ZADD', guests, guest_until, player_id) end
else
  redis.call('PERSIST', profile)
  redis.call('SADD', roster, player_id)
end
if mode == 'change' and is_excluded() ~= was_excluded then add_to_outbox(republish_entry) end
return redis.call('HGETALL', profile)
