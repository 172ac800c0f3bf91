-- Removes the game whose four keys begin at KEYS[first], and wakes the streams that follow it.
local function remove_game(first)
  local game, undo_line, used_keys, watched = unpack(KEYS, first, first + 3)
  if redis.call('DEL', watched) == 1 then redis.pcall('PUBLISH', WAKE_UP_CHANNEL, game:match('%x+$')) end
  redis.call('DEL', game, undo_line, used_keys)
end

-- Takes a game out of the expiry index at KEYS[first], and off the three lists that follow it.
local function unlist_game(first, expiry_member)
  redis.call('ZREM', KEYS[first], expiry_member)
  local game_bytes = string.sub(expiry_member, PLAYER_ID_SIZE + 1)
  for list = first + 1, first + 3 do redis.call('ZREM', KEYS[list], game_bytes) end
end
