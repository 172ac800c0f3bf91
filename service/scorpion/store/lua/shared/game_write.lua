-- include: game_lookup
-- keys: watched guests
-- args: expected progress entries lifetime used_key player_id kept_until

-- Writes the game's progress, and calls `write_the_rest`, if the stamp, the token's owner and the key's use
-- are as expected, joined in that order. If not, it answers as load_game does, which saves a round trip.
local function write_game(write_the_rest)
  local head, owner, first_use = look_up(MAX_HEAD_SIZE - 1)
  local stamp = string.sub(head, STAMP_AT + 1, STAMP_AT + STAMP_SIZE)
  if stamp == string.sub(progress, 1, STAMP_SIZE) then return 'saved' end  -- a rerun of this very write
  if stamp .. owner .. first_use ~= expected then return {head, owner, first_use, '', ''} end

  redis.call('SETRANGE', game, STAMP_AT, progress)
  write_the_rest()
  if lifetime ~= '' then
    redis.call('PEXPIRE', game, lifetime)
    redis.call('PEXPIRE', undo_line, lifetime)
  end
  if kept_until ~= '' then redis.call('ZADD', guests, 'XX', 'GT', kept_until, player_id) end
  if used_key ~= '' then
    redis.call('HSET', used_keys, key, used_key)
    redis.call('PEXPIRE', used_keys, KEY_LIFETIME)
  end
  -- pcall: a refused wake-up must not fail a write that has landed. The key ends in the game's id.
  if redis.call('EXISTS', watched) == 1 then redis.pcall('PUBLISH', WAKE_UP_CHANNEL, game:match('%x+$')) end
  return 'saved'
end
