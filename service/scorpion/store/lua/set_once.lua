#!lua flags=allow-oom
-- Gives the key's value, which is this one unless it had another. A daily is read on a full Redis too.
return redis.call('SET', KEYS[1], ARGV[1], 'NX', 'GET') or ARGV[1]
