#!lua flags=allow-oom
-- The last step of a deletion: the player's own keys, the outbox entry that asked for it among them.
-- keys: roster outbox own[]
-- args: player_id
redis.call('SREM', roster, player_id)
redis.call('ZREM', outbox, player_id)
return redis.call('UNLINK', unpack(own))
