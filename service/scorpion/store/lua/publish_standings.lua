#!lua flags=allow-oom
-- Puts one player's rows on the boards of several contests. The values are absolute, so a repeat changes
-- nothing, and a late one loses to the higher sequence number. An empty record erases the player.
-- Each contest has one of `standings` and of `records`, and an equal share of `boards`: its `rankings` boards
-- for everyone, then as many for the player's app, if it has those. `private` keeps the player off the first.
-- Gives -1 if the fence has moved since it was read, or else the highest sequence number that it found.
-- keys: fence standings[] boards[]
-- args: fence_as_read player_id records[] rankings private
-- include: standing
if fence_as_read == 'erase' then
  redis.call('INCR', fence)
elseif (redis.call('GET', fence) or '0') ~= fence_as_read then
  return -1
end

local highest, boards_each = 0, #boards / #records
for contest, record in ipairs(records) do
  local old_record = redis.call('HGET', standings[contest], player_id) or ''
  highest = math.max(highest, sequence_of(old_record))
  if record == '' or sequence_of(record) >= sequence_of(old_record) then
    local old, new = members_of(old_record, rankings), members_of(record, rankings)
    for at = 1, boards_each do
      local board, ranking = boards[(contest - 1) * boards_each + at], (at - 1) % rankings + 1
      local row = (private == '' or at > tonumber(rankings)) and new[ranking] or ''
      if old[ranking] ~= '' and old[ranking] ~= row then redis.call('ZREM', board, old[ranking]) end
      if row ~= '' then redis.call('ZADD', board, 0, row) end
    end
    if record == '' then
      redis.call('HDEL', standings[contest], player_id)
    else
      redis.call('HSET', standings[contest], player_id, record)
    end
  end
end
return highest
