#!lua flags=allow-oom
-- Shuts the player out at once. The outbox entry erases the rest, even after a crash.
-- keys: profile devices tokens guests
-- args: erase_entry if_lapsed
-- include: outbox
if if_lapsed == '1' then  -- the guest may have played, or been named, since it was found
  local kept_until = redis.call('ZSCORE', guests, player_id)
  if not kept_until or tonumber(kept_until) > tonumber(now) then return 0 end
end
redis.call('ZREM', guests, player_id)
if if_lapsed == '1' and redis.call('HGET', profile, 'guest') ~= 'true' then return 0 end
if redis.call('EXISTS', profile) == 0 or redis.call('HEXISTS', profile, 'deleted') == 1 then return 0 end
check_outbox()
for _, device in ipairs(redis.call('HVALS', devices)) do
  redis.call('HDEL', tokens, string.sub(device, 1, DIGEST_SIZE))
end
redis.call('DEL', devices)
redis.call('HSET', profile, 'deleted', 1)
add_to_outbox(erase_entry)
return 1
