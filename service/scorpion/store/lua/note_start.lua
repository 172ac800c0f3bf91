#!lua
-- Notes the Idempotency-Key of a start that was answered with an earlier game.
local key, used_key = unpack(ARGV)
redis.call('HSETNX', KEYS[1], key, used_key)
redis.call('PEXPIRE', KEYS[1], KEY_LIFETIME)
