#!lua flags=allow-oom
-- Sets a hash field, or removes it, if it holds what the caller expects. Empty stands for absent.
-- keys: hash
-- args: field expected value
if (redis.call('HGET', hash, field) or '') ~= expected then return 0 end
if value == '' then redis.call('HDEL', hash, field) else redis.call('HSET', hash, field, value) end
return 1
