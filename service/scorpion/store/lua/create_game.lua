#!lua
-- Creates a game, unless its Idempotency-Key has a receipt or its player may not start it.
-- Receipts are kept by the day; the days on either side are read too, for clocks that differ at midnight.
local game, receipts, earlier_receipts, later_receipts, tokens, profile, tries, open, shelf, expiry, pending,
  outbox = unpack(KEYS)
local head, lifetime, key, receipt, receipt_lifetime, now, token, player_id, max_open, daily, on_second_try,
  game_bytes, expires_at, expiry_member = unpack(ARGV)

if redis.call('EXISTS', game) == 1 then return {'created'} end  -- a rerun of this very write
if profile and redis.call('HGET', tokens, token) ~= player_id then return {'unauthorized'} end

if key ~= '' then
  for _, day in ipairs({receipts, earlier_receipts, later_receipts}) do
    local found = redis.call('HGET', day, key)
    if found and struct.unpack('>I8', found, 11) + tonumber(receipt_lifetime) > tonumber(now) then
      return {'repeated', found}
    end
  end
end

if profile then
  local first_try = daily ~= '' and redis.call('HGET', tries, daily)
  if first_try and on_second_try == 'refuse' then return {'tried', first_try} end
  if redis.call('ZCARD', open) >= tonumber(max_open) then return {'too_many'} end

  if daily ~= '' then redis.call('HSETNX', tries, daily, game_bytes) end
  redis.call('ZADD', shelf, redis.call('HINCRBY', profile, 'started', 1), game_bytes)
  if expires_at ~= '' then redis.call('ZADD', expiry, expires_at, expiry_member) end
  for entry = 15, #ARGV do
    redis.call('RPUSH', pending, ARGV[entry])
    redis.call('ZADD', outbox, 'NX', now, player_id)
  end
end

redis.call('SET', game, head)
if lifetime ~= '' then redis.call('PEXPIRE', game, lifetime) end
if key ~= '' then
  redis.call('HSET', receipts, key, receipt)
  redis.call('PEXPIRE', receipts, receipt_lifetime)
end
return {'created'}
