#!lua
-- Writes a game's next state if all that the decision rested on still holds: the game's stamp, the token's
-- owner and the key's receipt. If not, it answers as load_game does, which saves a round trip.
local game, line, receipts, tokens, watched, open, shelf, expiry, pending, outbox = unpack(KEYS)
local last_byte, token, key, old_stamp, owner, old_receipt, progress, entries, line_offset, steps, lifetime,
  receipt, receipt_lifetime, ending, game_id, player_id, outbox_entry, now, game_bytes, expiry_member =
  unpack(ARGV)

local stored = redis.call('GETRANGE', game, 0, last_byte)
local stamp = string.sub(stored, 2, 9)
if stamp == string.sub(progress, 1, 8) then return 1 end  -- a rerun of this very write

local found_owner = token ~= '' and redis.call('HGET', tokens, token) or ''
local found_receipt = key ~= '' and redis.call('HGET', receipts, key) or ''
if stamp ~= old_stamp or found_owner ~= owner or found_receipt ~= old_receipt then
  return {stored, found_owner, found_receipt, '', ''}
end

redis.call('SETRANGE', game, 1, progress)
if ending == '1' then
  -- SET gives back the room that APPEND keeps in hand.
  redis.call('SET', game, redis.call('GET', game) .. entries)
  redis.call('DEL', line)
else
  if entries ~= '' then redis.call('APPEND', game, entries) end
  if steps ~= '' then redis.call('SETRANGE', line, line_offset, steps) end
end
if lifetime ~= '' then
  redis.call('PEXPIRE', game, lifetime)
  redis.call('PEXPIRE', line, lifetime)
end
if receipt ~= '' then
  redis.call('HSET', receipts, key, receipt)
  redis.call('PEXPIRE', receipts, receipt_lifetime)
end

if outbox then  -- a player's game has ended
  redis.call('ZADD', shelf, redis.call('ZSCORE', open, game_bytes) or 0, game_bytes)
  redis.call('ZREM', open, game_bytes)
  if lifetime == '' then redis.call('ZREM', expiry, expiry_member) end
  redis.call('RPUSH', pending, outbox_entry)
  redis.call('ZADD', outbox, 'NX', now, player_id)
end

-- Naming the channel here spares each move an argument; keys.WAKE_UP_CHANNEL is the same.
-- pcall: a refused wake-up must not fail a write that has landed.
if redis.call('EXISTS', watched) == 1 then redis.pcall('PUBLISH', 'scorpion:changed', game_id) end
return 1
