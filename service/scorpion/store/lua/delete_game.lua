#!lua flags=allow-oom
-- Deletes a game and its places in its player's indexes. Given a stamp, only if the game is still at it.
-- KEYS: the game's four; then, for a player's, the expiry index and the three lists.
-- include: stamp
-- include: game_removal
local stamp, expiry_member = unpack(ARGV)

local found = stamp_of(KEYS[1])
if stamp ~= '' and found ~= '' and found ~= stamp then return 0 end

remove_game(1)
if expiry_member then unlist_game(5, expiry_member) end
return 1
