#!lua
-- Lists a code as unused. At the limit the oldest code is dropped, and named in the reply.
-- keys: pairings
-- args: code
-- include: used_keys
if redis.call('ZSCORE', pairings, code) then return {'made'} end  -- a rerun of this very write
if repeated() then return repeated() end

local dropped = redis.call('ZCARD', pairings) >= MAX_CODES and redis.call('ZPOPMIN', pairings)[1] or ''
redis.call('ZADD', pairings, now + CODE_LIFETIME, code)
redis.call('PEXPIRE', pairings, CODE_LIFETIME)
return made(dropped)
