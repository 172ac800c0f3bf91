-- A token's owner is stored as codecs/tokens.py describes.
-- keys: tokens
-- args: player_id now

local function put_token(digest, is_guest, expires_at)
  local until_then = expires_at ~= '' and ':until:' .. expires_at or ''
  redis.call('HSET', tokens, digest, player_id .. (is_guest and ':guest' or '') .. until_then)
end

-- The player's id and the token's expiry, empty for none. Nothing if the token is unknown or has expired.
local function live_token(digest)
  local owner = redis.call('HGET', tokens, digest)
  if not owner then return nil end
  local expires_at = owner:match(':until:(%d+)')
  if expires_at and tonumber(expires_at) <= tonumber(now) then return nil end
  return owner:match('^%x+'), expires_at or ''
end
