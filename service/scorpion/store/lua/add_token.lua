#!lua
-- Adds a token. `maker` is the player's token that asks for it, and `code` the pairing code that it uses up.
-- An app gives neither, and its token replaces the oldest when the player has too many.
-- keys: profile devices roster pairings
-- args: device_id digest device expires_at maker code
-- include: used_keys
-- include: tokens
if redis.call('HEXISTS', devices, device_id) == 1 then return {'made'} end  -- a rerun of this very write
if repeated() then return repeated() end
if redis.call('EXISTS', profile) == 0 or redis.call('HEXISTS', profile, 'deleted') == 1 then return {'gone'} end
if maker ~= '' and not live_token(maker) then return {'gone'} end
if code ~= '' and tonumber(redis.call('ZSCORE', pairings, code) or 0) <= tonumber(now) then return {'gone'} end

local function revoke(found)
  redis.call('HDEL', devices, found.id)
  redis.call('HDEL', tokens, found.digest)
end

local oldest
local stored = redis.call('HGETALL', devices)
for at = 1, #stored, 2 do
  local fields = cjson.decode(string.sub(stored[at + 1], DIGEST_SIZE + 1))
  local made_at = fields.at or fields.created_at  -- as format 1 calls it
  local found = {id = stored[at], digest = string.sub(stored[at + 1], 1, DIGEST_SIZE), made_at = made_at}
  if not live_token(found.digest) then
    revoke(found)
  elseif not oldest or found.made_at < oldest.made_at then
    oldest = found
  end
end
if redis.call('HLEN', devices) >= MAX_TOKENS then
  if maker ~= '' then return {'too_many'} end
  revoke(oldest)
end

-- A first token makes a draft profile a player.
redis.call('PERSIST', profile)
redis.call('SADD', roster, player_id)
redis.call('HSET', devices, device_id, digest .. device)
put_token(digest, redis.call('HGET', profile, 'guest') == 'true', expires_at)
if code ~= '' then redis.call('ZREM', pairings, code) end
return made()
