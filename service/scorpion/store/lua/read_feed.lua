#!lua flags=no-writes
local app, feed = unpack(KEYS)
local newest = redis.call('HMGET', app, 'fed_at', 'fed')
return {newest[1] or '0', newest[2] or '0', redis.call('XRANGE', feed, '(' .. ARGV[1], '+', 'COUNT', ARGV[2])}
