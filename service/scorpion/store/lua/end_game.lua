#!lua flags=allow-oom
-- Saves a game that has ended. A player's game also moves to their finished list, and its result is queued.
-- It runs on a full Redis: a game ends only once, and a read of one whose time is up has to end it.
-- keys: open? list? expiry?
-- args: expiry_member result
-- include: game_write
-- include: outbox
if player_id ~= '' then
  check_outbox()
  for _, key in ipairs({open, list, expiry, guests}) do redis.call('ZCARD', key) end
end
return write_game(function()
  redis.call('SET', game, redis.call('GET', game) .. entries)  -- APPEND would keep spare bytes for ever
  redis.call('DEL', undo_line)
  if player_id == '' then return end

  local game_bytes = string.sub(expiry_member, PLAYER_ID_SIZE + 1)
  redis.call('ZADD', list, redis.call('ZSCORE', open, game_bytes) or 0, game_bytes)
  redis.call('ZREM', open, game_bytes)
  if lifetime == '' then redis.call('ZREM', expiry, expiry_member) end
  add_to_outbox(result)
end)
