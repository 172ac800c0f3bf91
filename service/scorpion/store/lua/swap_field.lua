#!lua flags=allow-oom
-- Sets a hash field, or removes it, if it holds what the caller expects. Empty stands for absent.
local field, expected, value = unpack(ARGV)
if (redis.call('HGET', KEYS[1], field) or '') ~= expected then return 0 end
if value == '' then redis.call('HDEL', KEYS[1], field) else redis.call('HSET', KEYS[1], field, value) end
return 1
