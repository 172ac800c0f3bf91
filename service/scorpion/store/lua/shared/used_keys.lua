-- For a script that makes something once for each Idempotency-Key: see idempotency.py.
-- keys: key_hashes[]
-- args: key used_key now

-- The reply to a request whose key has been used.
local function repeated()
  for _, hash in ipairs(key_hashes) do
    local found = redis.call('HGET', hash, key)
    if found and struct.unpack('>I8', found, USED_AT_OFFSET + 1) + KEY_LIFETIME > tonumber(now) then
      return {'repeated', found}
    end
  end
end

-- The reply once the thing is made. It notes the key.
local function made(detail)
  if key ~= '' then
    redis.call('HSET', key_hashes[1], key, used_key)
    redis.call('PEXPIRE', key_hashes[1], KEY_LIFETIME)
  end
  return {'made', detail}
end
