#!lua flags=allow-oom
-- Sets an app's fields, which follow the first argument. A change of `private` starts a new relisting.
local app, relisting = KEYS[1], ARGV[1]
local function is_private() return redis.call('HGET', app, 'private') == '1' end

local was_private = is_private()
redis.call('HSET', app, unpack(ARGV, 2))
if is_private() ~= was_private then redis.call('HSET', app, 'relisting', relisting) end
