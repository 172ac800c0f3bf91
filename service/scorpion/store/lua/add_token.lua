#!lua
local profile, devices, tokens, roster = unpack(KEYS)
local player_id, device_id, digest, device, max_tokens, when_full = unpack(ARGV)

if redis.call('EXISTS', profile) == 0 or redis.call('HEXISTS', profile, 'deleted') == 1 then return 'gone' end
if redis.call('HLEN', devices) >= tonumber(max_tokens) then
  if when_full == 'refuse' then return 'too_many' end
  local oldest, oldest_digest
  for _, stored in ipairs(redis.call('HVALS', devices)) do
    local found = cjson.decode(string.sub(stored, DIGEST_SIZE + 1))
    if not oldest or found.created_at < oldest.created_at then oldest, oldest_digest = found, string.sub(stored, 1, DIGEST_SIZE) end
  end
  redis.call('HDEL', devices, oldest.id)
  redis.call('HDEL', tokens, oldest_digest)
end

-- A first token makes a draft profile a player.
redis.call('PERSIST', profile)
redis.call('SADD', roster, player_id)
redis.call('HSET', devices, device_id, digest .. device)
redis.call('HSET', tokens, digest, player_id)
return 'added'
