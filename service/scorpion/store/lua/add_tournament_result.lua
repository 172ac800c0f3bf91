#!lua flags=allow-oom
-- Adds a game to the end of a tournament's results, once.
-- keys: tournament results
-- args: game_id
if redis.call('EXISTS', tournament) == 1 then
  redis.call('ZADD', results, 'NX', redis.call('ZCARD', results) + 1, game_id)
end
