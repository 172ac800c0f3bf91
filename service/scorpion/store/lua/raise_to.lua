#!lua flags=allow-oom
-- keys: key
-- args: value
if tonumber(redis.call('GET', key) or 0) < tonumber(value) then redis.call('SET', key, value) end
