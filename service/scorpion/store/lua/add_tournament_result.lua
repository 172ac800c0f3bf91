#!lua flags=allow-oom
-- Adds a game to the end of a tournament's results, once.
local tournament, results = unpack(KEYS)
if redis.call('EXISTS', tournament) == 1 then
  redis.call('ZADD', results, 'NX', redis.call('ZCARD', results) + 1, ARGV[1])
end
