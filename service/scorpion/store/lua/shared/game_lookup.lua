-- keys: game undo_line used_keys tokens
-- args: token key

-- The stored game up to this byte, the token's owner, and the Idempotency-Key's first use. Absent is empty.
local function look_up(last_byte)
  return redis.call('GETRANGE', game, 0, last_byte),
    token ~= '' and redis.call('HGET', tokens, token) or '',
    key ~= '' and redis.call('HGET', used_keys, key) or ''
end
