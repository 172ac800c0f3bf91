-- keys: pending? outbox?
-- args: player_id now

-- A script is not rolled back, so a damaged key must stop it before it has written the cause of an entry.
local function check_outbox() return redis.call('LLEN', pending), redis.call('ZCARD', outbox) end

-- Queues an entry for the player, and notes in the shard's outbox that the player has one.
local function add_to_outbox(entry, goes_first)
  redis.call(goes_first and 'LPUSH' or 'RPUSH', pending, entry)
  redis.call('ZADD', outbox, 'NX', now, player_id)
end
