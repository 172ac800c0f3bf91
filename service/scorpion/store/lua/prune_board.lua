#!lua flags=allow-oom
-- Removes the given rows where no standing backs them, or where their player is gone.
local board, standings = unpack(KEYS)
local removed = 0
for at = 1, #ARGV, 3 do
  local member, player_id, gone = ARGV[at], ARGV[at + 1], ARGV[at + 2] == '1'
  if gone then redis.call('HDEL', standings, player_id) end
  if not string.find(redis.call('HGET', standings, player_id) or '', member, 1, true) then
    removed = removed + redis.call('ZREM', board, member)
  end
end
return removed
