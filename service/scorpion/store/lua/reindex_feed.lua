#!lua flags=allow-oom
-- Makes a feed's stream and indexes again from its records. An entry that has no record goes, and is
-- forgotten, so that the rebuild adds its result again.
-- keys: feed_users fed_games
-- include: feed
for key, wanted in pairs({[feed] = 'stream', [feed_records] = 'hash', [fed_games] = 'zset'}) do
  if redis.call('TYPE', key).ok ~= wanted then redis.call('DEL', key) end
end
for _, entry in ipairs(redis.call('XRANGE', feed, '-', '+')) do
  if entry[2][1] == 'result' then redis.call('HSET', feed_records, entry[1], entry[2][2]) end
  if not record_of(entry) then
    redis.call('HSET', app, 'lapsed', last_lapsed())
    redis.call('ZREMRANGEBYSCORE', fed_games, entry[1]:match('^%d+'), entry[1]:match('^%d+'))
  end
end

local positions, newest = {}, number_of(newest_position())
for _, position in ipairs(redis.call('HKEYS', feed_records)) do
  if position:match('^%d+%-%d+$') and number_of(position) <= newest then table.insert(positions, position) end
end
table.sort(positions, function(one, other) return number_of(one) < number_of(other) end)

redis.call('DEL', feed, feed_users)
for _, position in ipairs(positions) do
  local id, external_id = subject_of(redis.call('HGET', feed_records, position))
  redis.call('XADD', feed, position, 'before', external_id and redis.call('HGET', feed_users, external_id) or '')
  if external_id then redis.call('HSET', feed_users, external_id, position) end
  if id then redis.call('ZADD', fed_games, position:match('^%d+'), id) end
end
