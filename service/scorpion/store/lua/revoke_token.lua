#!lua flags=allow-oom
-- keys: devices tokens
-- args: device_id
local device = redis.call('HGET', devices, device_id)
if not device then return 0 end
redis.call('HDEL', tokens, string.sub(device, 1, DIGEST_SIZE))
return redis.call('HDEL', devices, device_id)
