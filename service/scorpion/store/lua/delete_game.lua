#!lua flags=allow-oom
-- Deletes a game and its places in its player's indexes. Given a stamp, only if the game is still at it.
local game, line, receipts, watched, expiry, open, won, lost = unpack(KEYS)
local channel, game_id, stamp, game_bytes, expiry_member = unpack(ARGV)

local found = redis.call('GETRANGE', game, 1, 8)
if stamp ~= '' and found ~= '' and found ~= stamp then return 0 end

if redis.call('DEL', watched) == 1 then redis.pcall('PUBLISH', channel, game_id) end
redis.call('DEL', game, line, receipts)
if expiry then
  redis.call('ZREM', expiry, expiry_member)
  for _, list in ipairs({open, won, lost}) do redis.call('ZREM', list, game_bytes) end
end
return 1
