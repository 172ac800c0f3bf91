#!lua
-- Creates a player with a first token.
-- keys: profile devices roster guests
-- args: fields[] device_id digest device guest_until
-- include: used_keys
-- include: tokens
if redis.call('EXISTS', profile) == 1 then return {'made'} end  -- a rerun of this very write
if repeated() then return repeated() end

redis.call('HSET', profile, unpack(fields))
redis.call('SADD', roster, player_id)
if guest_until ~= '' then redis.call('ZADD', guests, guest_until, player_id) end
redis.call('HSET', devices, device_id, digest .. device)
put_token(digest, guest_until ~= '', '')
return made()
