-- The Idempotency-Keys of requests that make something are kept in a hash for each day: today's first,
-- then the days on either side, for clocks that differ at midnight.
local function first_use_of(key, days, now)
  if key == '' then return nil end
  for _, day in ipairs(days) do
    local found = redis.call('HGET', day, key)
    if found and struct.unpack('>I8', found, USED_AT_OFFSET + 1) + KEY_LIFETIME > tonumber(now) then return found end
  end
end

local function note_use_of(key, days, used_key)
  if key == '' then return end
  redis.call('HSET', days[1], key, used_key)
  redis.call('PEXPIRE', days[1], KEY_LIFETIME)
end
