-- Puts off a guest's deletion. It does nothing for a named player, or if the caller passed no key.
local function keep_guest(guests, player_id, kept_until)
  if guests then redis.call('ZADD', guests, 'XX', 'GT', kept_until, player_id) end
end
