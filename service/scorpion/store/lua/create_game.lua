#!lua
-- Creates a game, unless its Idempotency-Key has been used or its player may not start it.
-- An empty head stands for a store with no room: a repeat is answered, and nothing is created.
-- include: used_keys
-- include: outbox
-- include: tokens
-- include: guests
local game, key_days = KEYS[1], {unpack(KEYS, 2, 4)}
local head, lifetime, key, used_key, now = unpack(ARGV)
-- Only for a player's game:
local tokens, profile, tries, open, list, expiry, pending, outbox, guests = unpack(KEYS, 5)
local token, player_id, max_open, round, on_second_try, expiry_member, expires_at, start, result, kept_until = unpack(ARGV, 6)

local owner = player_id and redis.call('HGET', tokens, token) or ''  -- the first move must expect it
if redis.call('EXISTS', game) == 1 then return {'created', owner} end  -- a rerun of this very write
if player_id and live_token(tokens, token, now) ~= player_id then return {'unauthorized'} end
local first_use = first_use_of(key, key_days, now)
if first_use then return {'repeated', first_use} end

if player_id then
  local first_try = round ~= '' and redis.call('HGET', tries, round)
  if first_try and on_second_try == 'refuse' then return {'tried', first_try} end
  if redis.call('ZCARD', open) >= tonumber(max_open) then return {'too_many'} end
end
if head == '' then return {'no_room'} end

if player_id then
  local game_bytes = string.sub(expiry_member, PLAYER_ID_SIZE + 1)
  if round ~= '' then redis.call('HSETNX', tries, round, game_bytes) end
  redis.call('ZADD', list, redis.call('HINCRBY', profile, 'started', 1), game_bytes)
  if expires_at ~= '' then redis.call('ZADD', expiry, expires_at, expiry_member) end
  keep_guest(guests, player_id, kept_until)
  if start ~= '' then add_to_outbox(pending, outbox, player_id, now, start) end
  if result ~= '' then add_to_outbox(pending, outbox, player_id, now, result) end
end

redis.call('SET', game, head)
if lifetime ~= '' then redis.call('PEXPIRE', game, lifetime) end
note_use_of(key, key_days, used_key)
return {'created', owner}
