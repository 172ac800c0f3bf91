#!lua
-- Creates a game, unless its player may not start it. An anonymous game has no player's keys.
-- `try_field` notes a first try at a shared deal. The reply names the token's owner, whom the first move expects.
-- keys: game profile? tries? open? list? expiry? guests
-- args: head lifetime token max_open try_field one_try expiry_member expires_at kept_until outbox_entries[]
-- include: used_keys
-- include: outbox
-- include: tokens
local owner = profile and redis.call('HGET', tokens, token) or ''
if redis.call('EXISTS', game) == 1 then return {'made', owner} end  -- a rerun of this very write
if profile and live_token(token) ~= player_id then return {'gone'} end
-- A token outlives its player if its device's record was damaged.
if profile and (redis.call('EXISTS', profile) == 0 or redis.call('HEXISTS', profile, 'deleted') == 1) then
  return {'gone'}
end
if repeated() then return repeated() end

if profile then
  if one_try ~= '' and redis.call('HEXISTS', tries, try_field) == 1 then return {'stale'} end
  if redis.call('ZCARD', open) >= tonumber(max_open) then return {'too_many'} end

  check_outbox()
  for _, key in ipairs({list, expiry, guests}) do redis.call('ZCARD', key) end
  local game_bytes = string.sub(expiry_member, PLAYER_ID_SIZE + 1)
  local place = redis.call('HINCRBY', profile, 'started', 1)
  if try_field ~= '' then redis.call('HSETNX', tries, try_field, game_bytes) end
  redis.call('ZADD', list, place, game_bytes)
  if expires_at ~= '' then redis.call('ZADD', expiry, expires_at, expiry_member) end
  redis.call('ZADD', guests, 'XX', 'GT', kept_until, player_id)
  for _, entry in ipairs(outbox_entries) do add_to_outbox(entry) end
end

redis.call('SET', game, head)
if lifetime ~= '' then redis.call('PEXPIRE', game, lifetime) end
return made(owner)
