#!lua
-- Creates or changes a profile. A change never brings a deleted player back.
-- include: outbox
local profile, roster, pending, outbox = unpack(KEYS)
local mode, player_id, now, relist_entry = unpack(ARGV)

if mode == 'change' and (redis.call('EXISTS', profile) == 0 or redis.call('HEXISTS', profile, 'deleted') == 1) then
  return {}
end

local function is_excluded() return redis.call('HGET', profile, 'excluded') == 'true' end

local was_excluded = is_excluded()
if #ARGV > 4 then redis.call('HSET', profile, unpack(ARGV, 5)) end
if mode == 'draft' then
  redis.call('PEXPIRE', profile, 600000)
else
  redis.call('PERSIST', profile)
  redis.call('SADD', roster, player_id)
end
if mode == 'change' and is_excluded() ~= was_excluded then
  add_to_outbox(pending, outbox, player_id, now, relist_entry)
end
return redis.call('HGETALL', profile)
