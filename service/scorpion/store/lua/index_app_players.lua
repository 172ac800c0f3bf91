#!lua flags=allow-oom
-- Puts one page of an app's players in order. Gives the cursor for the next.
-- keys: app_players app_users
-- args: cursor
local next_cursor, page = unpack(redis.call('HSCAN', app_players, cursor, 'COUNT', 500))
for at = 1, #page, 2 do redis.call('ZADD', app_users, 0, page[at]) end
return next_cursor
