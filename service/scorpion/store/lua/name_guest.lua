#!lua
-- Makes a guest a full player, and queues its rows for the boards behind the results that are still waiting.
-- keys: profile devices guests
-- args: fields[] republish_entry
-- include: outbox
-- include: tokens
if redis.call('EXISTS', profile) == 0 or redis.call('HEXISTS', profile, 'deleted') == 1 then return {} end
check_outbox()
redis.call('HSET', profile, unpack(fields))

if redis.call('HGET', profile, 'guest') == 'true' then
  redis.call('HSET', profile, 'guest', 'false', 'named_at', now)
  redis.call('ZREM', guests, player_id)
  for _, device in ipairs(redis.call('HVALS', devices)) do
    local digest = string.sub(device, 1, DIGEST_SIZE)
    local is_live, expires_at = live_token(digest)
    if is_live then put_token(digest, false, expires_at) end
  end
  add_to_outbox(republish_entry)
end
return redis.call('HGETALL', profile)
