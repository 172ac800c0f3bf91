#!lua
local key, receipt, lifetime = unpack(ARGV)
redis.call('HSETNX', KEYS[1], key, receipt)
redis.call('PEXPIRE', KEYS[1], lifetime)
