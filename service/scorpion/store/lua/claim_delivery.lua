#!lua flags=allow-oom
-- Takes the delivery that has been due longest. It falls due again when the lease ends, in case its worker dies.
local app, records, due = unpack(KEYS)
local now, lease_end = unpack(ARGV)

if redis.call('HGET', app, 'key') == '' then return false end
local id = redis.call('ZRANGE', due, '-inf', now, 'BYSCORE', 'LIMIT', 0, 1)[1]
if not id then return false end
redis.call('ZADD', due, lease_end, id)
return redis.call('HGET', records, id)
