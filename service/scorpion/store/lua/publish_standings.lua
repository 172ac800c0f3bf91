#!lua flags=allow-oom
-- Puts one player's rows on the boards of several contests. The values are absolute, so a repeat changes
-- nothing, and a late one loses to the higher sequence number. An empty record erases the player.
-- KEYS: the fence; then for each contest its standings, and its boards for each scope.
-- ARGV: the fence as it was read ('erase' to raise it), the player, how many scopes, how many boards in
-- a scope, 1 to keep the player off the first scope's boards; then each contest's record.
-- Gives -1 if the fence has moved, or else the highest sequence number that it found.
-- include: standing
local fence, player_id, scopes, slots = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local boards_to_leave = tonumber(ARGV[5]) * slots

if fence == 'erase' then
  redis.call('INCR', KEYS[1])
elseif (redis.call('GET', KEYS[1]) or '0') ~= fence then
  return -1
end

local highest = 0
for contest = 0, #ARGV - 6 do
  local first_key = 2 + contest * (1 + slots * scopes)
  local standings, record = KEYS[first_key], ARGV[6 + contest]
  local old_record = redis.call('HGET', standings, player_id) or ''
  highest = math.max(highest, sequence_of(old_record))
  if record == '' or sequence_of(record) >= sequence_of(old_record) then
    local old, new = members_of(old_record, slots), members_of(record, slots)
    for board = 1, slots * scopes do
      local key, slot = KEYS[first_key + board], (board - 1) % slots + 1
      local row = board > boards_to_leave and new[slot] or ''
      if old[slot] ~= '' and old[slot] ~= row then redis.call('ZREM', key, old[slot]) end
      if row ~= '' then redis.call('ZADD', key, 0, row) end
    end
    if record == '' then
      redis.call('HDEL', standings, player_id)
    else
      redis.call('HSET', standings, player_id, record)
    end
  end
end
return highest
