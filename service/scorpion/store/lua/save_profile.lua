#!lua
-- Creates or changes a profile. A change never brings a deleted player back.
-- keys: profile roster
-- args: mode fields[] republish_entry
-- include: outbox
if mode == 'change' and (redis.call('EXISTS', profile) == 0 or redis.call('HEXISTS', profile, 'deleted') == 1) then
  return {}
end

local function is_excluded() return redis.call('HGET', profile, 'excluded') == 'true' end

local was_excluded = is_excluded()
if #fields > 0 then redis.call('HSET', profile, unpack(fields)) end
if mode == 'draft' then
  redis.call('PEXPIRE', profile, 600000)
else
  redis.call('PERSIST', profile)
  redis.call('SADD', roster, player_id)
end
if mode == 'change' and is_excluded() ~= was_excluded then add_to_outbox(republish_entry) end
return redis.call('HGETALL', profile)
