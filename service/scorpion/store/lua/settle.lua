#!lua flags=allow-oom
-- Notes the time before which every result is in, and the contests for which that is not so. The latest wins.
-- keys: settled_until held
-- args: time contests
if (tonumber(redis.call('GET', settled_until)) or 0) > tonumber(time) then return end
redis.call('SET', settled_until, time)
if contests == '' then redis.call('DEL', held) else redis.call('SET', held, contests) end
