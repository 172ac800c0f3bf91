#!lua
-- Creates a player with a first token, unless the Idempotency-Key has been used.
-- include: used_keys
-- include: tokens
local profile, devices, tokens, roster, guests = unpack(KEYS)
local key_days = {KEYS[6]}
local player_id, device_id, digest, device, guest_until, key, used_key, now = unpack(ARGV)

if redis.call('EXISTS', profile) == 1 then return end  -- a rerun of this very write
local first_use = first_use_of(key, key_days, now)
if first_use then return first_use end

redis.call('HSET', profile, unpack(ARGV, 9))
redis.call('SADD', roster, player_id)
if guest_until ~= '' then redis.call('ZADD', guests, guest_until, player_id) end
redis.call('HSET', devices, device_id, digest .. device)
put_token(tokens, digest, player_id, guest_until ~= '', '')
note_use_of(key, key_days, used_key)
