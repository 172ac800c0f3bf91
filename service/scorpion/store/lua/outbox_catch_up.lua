#!lua flags=allow-oom
-- A board is ahead of its player's sequence number only if a failover or a restore has lost writes.
-- The number then jumps past the board's, so that what the player's totals say now wins.
-- keys: profile
-- args: on_boards
local counted = tonumber(redis.call('HGET', profile, 'counted'))
if counted and counted < tonumber(on_boards) then redis.call('HSET', profile, 'counted', on_boards + 1) end
