#!lua flags=allow-oom
-- Deletes a game and its places in its player's indexes. Given a stamp, only if the game is still at it.
-- include: stamp
local game, undo_line, used_keys, watched, expiry, open, won, lost = unpack(KEYS)
local game_id, stamp, expiry_member = unpack(ARGV)

local found = stamp_of(game)
if stamp ~= '' and found ~= '' and found ~= stamp then return 0 end

if redis.call('DEL', watched) == 1 then redis.pcall('PUBLISH', WAKE_UP_CHANNEL, game_id) end
redis.call('DEL', game, undo_line, used_keys)
if expiry then
  redis.call('ZREM', expiry, expiry_member)
  local game_bytes = string.sub(expiry_member, PLAYER_ID_SIZE + 1)
  for _, list in ipairs({open, won, lost}) do redis.call('ZREM', list, game_bytes) end
end
return 1
