#!lua
-- Creates or changes a profile. A change never brings a deleted player back.
-- `names` makes a guest a full player, and queues its rows behind the results that are still waiting.
-- keys: profile roster guests devices
-- args: mode fields[] names guest_until republish_entry
-- include: outbox
-- include: tokens
if mode == 'change' and (redis.call('EXISTS', profile) == 0 or redis.call('HEXISTS', profile, 'deleted') == 1) then
  return {}
end

check_outbox()
local function is_excluded() return redis.call('HGET', profile, 'excluded') == 'true' end

local was_excluded, old_name = is_excluded(), redis.call('HGET', profile, 'name')
if #fields > 0 then redis.call('HSET', profile, unpack(fields)) end
if mode == 'draft' then
  redis.call('PEXPIRE', profile, 600000)
  if guest_until ~= '' then redis.call('ZADD', guests, guest_until, player_id) end
else
  redis.call('PERSIST', profile)
  redis.call('SADD', roster, player_id)
end
local is_named = names ~= '' and redis.call('HGET', profile, 'guest') == 'true'
if is_named then
  redis.call('HSET', profile, 'guest', 'false', 'named_at', now)
  redis.call('ZREM', guests, player_id)
  for _, device in ipairs(redis.call('HVALS', devices)) do
    local digest = string.sub(device, 1, DIGEST_SIZE)
    local is_live, expires_at = live_token(digest)
    if is_live then put_token(digest, false, expires_at) end
  end
end
local must_republish = is_named or mode == 'change' and is_excluded() ~= was_excluded
local is_renamed = old_name and redis.call('HGET', profile, 'name') ~= old_name
if must_republish then add_to_outbox(republish_entry) end
if must_republish or is_renamed then redis.call('HSET', profile, 'changed_at', now) end
return redis.call('HGETALL', profile)
