#!lua flags=allow-oom
-- Removes the given rows where no standing backs them, or where their player is gone.
-- keys: board standings
-- args: rows[member player_id gone]
local removed = 0
for _, row in ipairs(rows) do
  if row.gone == '1' then redis.call('HDEL', standings, row.player_id) end
  if not string.find(redis.call('HGET', standings, row.player_id) or '', row.member, 1, true) then
    removed = removed + redis.call('ZREM', board, row.member)
  end
end
return removed
