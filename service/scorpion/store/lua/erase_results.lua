#!lua flags=allow-oom
-- Takes a page of a user's results out of the feed, and their deliveries out of each webhook.
-- Says whether there are more. The game ids stay in the feed's set, so a slow worker cannot add them again.
-- KEYS: the feed's; then five for each webhook.  ARGV: the user; then positions of their entries of format 1.
-- include: feed
-- include: deliveries
local external_id = ARGV[1]

local function erase(position)
  remove_entry(position)
  for first_key = 5, #KEYS, 5 do
    drop_deliveries(first_key, number_of(position), number_of(position), PLACES_PER_RESULT)
  end
end

redis.call('HSET', app, 'lapsed', last_lapsed())
for at = 2, #ARGV do erase(ARGV[at]) end

local position = redis.call('HGET', users, external_id) or ''
for _ = 1, PAGE do
  local entry = position ~= '' and redis.call('XRANGE', feed, position, position)[1]
  if not entry then
    redis.call('HDEL', users, external_id)
    return 0
  end
  erase(position)
  position = entry[2][2]
end
-- The next to erase may be none, or may have lapsed: the next call finds that out.
redis.call('HSET', users, external_id, position)
return 1
