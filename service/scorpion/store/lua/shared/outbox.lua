-- Queues an entry for a player, and notes in the shard's outbox that the player has one.
local function add_to_outbox(pending, outbox, player_id, now, entry)
  redis.call('RPUSH', pending, entry)
  redis.call('ZADD', outbox, 'NX', now, player_id)
end
