#!lua flags=allow-oom
-- Deletes games and, for a player's, their places in the indexes. Given a stamp, only a game that is at it.
-- Given a revision, it writes the player's archive in the same step.
-- keys: games[game undo_line used_keys watched] profile? archive? expiry? open? won? lost?
-- args: expiry_members[] stamp revision place
-- include: totals
local found = stamp ~= '' and redis.call('GETRANGE', games[1].game, STAMP_AT, STAMP_AT + STAMP_SIZE - 1) or ''
if found ~= '' and found ~= stamp then return 0 end

if revision ~= '' then
  if redis.call('EXISTS', profile) == 0 then return 0 end
  if (redis.call('HGET', profile, 'archivings') or 0) + 1 ~= tonumber(revision) then return 0 end
  change_totals(archive)
  redis.call('HSET', profile, 'archived', place, 'archivings', revision)
  redis.call('HINCRBY', profile, 'counted', 1)  -- a rebuild that is under way starts again
end
for _, its in ipairs(games) do
  if redis.call('DEL', its.watched) == 1 then redis.pcall('PUBLISH', WAKE_UP_CHANNEL, its.game:match('%x+$')) end
  redis.call('DEL', its.game, its.undo_line, its.used_keys)
end
for _, member in ipairs(expiry_members) do
  redis.call('ZREM', expiry, member)
  for _, list in ipairs({open, won, lost}) do redis.call('ZREM', list, string.sub(member, PLAYER_ID_SIZE + 1)) end
end
return 1
