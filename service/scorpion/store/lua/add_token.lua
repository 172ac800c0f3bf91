#!lua
local profile, devices, tokens, roster = unpack(KEYS)
local player_id, device_id, digest, device, max_tokens = unpack(ARGV)

if redis.call('EXISTS', profile) == 0 or redis.call('HEXISTS', profile, 'deleted') == 1 then return 'gone' end
if redis.call('HLEN', devices) >= tonumber(max_tokens) then return 'too_many' end

-- A first token makes a draft profile a player.
redis.call('PERSIST', profile)
redis.call('SADD', roster, player_id)
redis.call('HSET', devices, device_id, digest .. device)
redis.call('HSET', tokens, digest, player_id)
return 'added'
