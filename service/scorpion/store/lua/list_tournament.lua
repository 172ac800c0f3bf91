#!lua
-- Lists a new tournament as its maker's, unless the maker has too many.
-- keys: maker list not_over
-- args: id member ends_at
-- include: used_keys
if redis.call('EXISTS', maker) == 0 then return {'gone'} end
if repeated() then return repeated() end
redis.call('ZREMRANGEBYSCORE', not_over, '-inf', now)
if redis.call('ZCARD', not_over) >= MAX_NOT_OVER then return {'too_many'} end

redis.call('ZADD', list, 0, member)
redis.call('ZADD', not_over, ends_at, id)
return made()
