#!lua flags=allow-oom
local devices, tokens = unpack(KEYS)
local device = redis.call('HGET', devices, ARGV[1])
if not device then return 0 end
redis.call('HDEL', tokens, string.sub(device, 1, DIGEST_SIZE))
return redis.call('HDEL', devices, ARGV[1])
