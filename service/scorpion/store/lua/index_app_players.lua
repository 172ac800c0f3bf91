#!lua flags=allow-oom
-- Puts one page of an app's players in order. Gives the cursor for the next.
local players, users = unpack(KEYS)
local cursor, page = unpack(redis.call('HSCAN', players, ARGV[1], 'COUNT', 500))
for at = 1, #page, 2 do redis.call('ZADD', users, 0, page[at]) end
return cursor
