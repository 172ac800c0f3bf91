#!lua flags=allow-oom
-- Deletes some of a player's games. Given a revision, it writes the archive in the same step.
-- KEYS: the profile, the archive, the expiry index, the three lists; then each game's four.
-- ARGV: how many games; each one's member of the expiry index; the archive's new revision and place (empty
-- for none); then its changes.
-- include: game_removal
-- include: totals
local profile, archive, games = KEYS[1], KEYS[2], tonumber(ARGV[1])
local revision, place = ARGV[games + 2], ARGV[games + 3]

if revision ~= '' then
  if redis.call('EXISTS', profile) == 0 then return 0 end
  if (redis.call('HGET', profile, 'archivings') or 0) + 1 ~= tonumber(revision) then return 0 end
  change_totals(archive, games + 4)
  redis.call('HSET', profile, 'archived', place, 'archivings', revision)
  redis.call('HINCRBY', profile, 'counted', 1)  -- a rebuild that is under way starts again
end
for game = 1, games do
  remove_game(3 + 4 * game)
  unlist_game(3, ARGV[1 + game])
end
return 1
