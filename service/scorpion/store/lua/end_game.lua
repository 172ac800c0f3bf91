#!lua flags=allow-oom
-- Saves a game that has ended. A player's game also moves to their finished list, and its result is queued.
-- It runs on a full Redis: a game ends only once, and a read of one whose time is up has to end it.
-- include: game_write
-- include: outbox
-- include: guests
local open, finished, expiry, pending, outbox, guests = unpack(KEYS, 6)
local player_id, expiry_member, result, now, guest_id, kept_until = unpack(ARGV, 8)

return write_game(function()
  redis.call('SET', game, redis.call('GET', game) .. entries)  -- APPEND would keep spare room for ever
  redis.call('DEL', undo_line)
  if not player_id then return end

  local game_bytes = string.sub(expiry_member, PLAYER_ID_SIZE + 1)
  redis.call('ZADD', finished, redis.call('ZSCORE', open, game_bytes) or 0, game_bytes)
  redis.call('ZREM', open, game_bytes)
  if lifetime == '' then redis.call('ZREM', expiry, expiry_member) end
  add_to_outbox(pending, outbox, player_id, now, result)
  keep_guest(guests, guest_id, kept_until)
end)
