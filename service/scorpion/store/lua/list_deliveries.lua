#!lua flags=no-writes
-- The newest deliveries before a place, from each list: the keys after the first.
local before, limit = unpack(ARGV)
local found = {}
for i = 2, #KEYS do
  for _, id in ipairs(redis.call('ZRANGE', KEYS[i], before, '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, limit)) do
    found[#found + 1] = redis.call('HGET', KEYS[1], id)
  end
end
return found
