#!lua flags=allow-oom
-- Sets an app's fields. A change of `private` starts republishing its players: see apps.py.
-- keys: app
-- args: fields[] republishing
local function is_private() return redis.call('HGET', app, 'private') == '1' end

local was_private = is_private()
redis.call('HSET', app, unpack(fields))
if is_private() ~= was_private then redis.call('HSET', app, REPUBLISHING, republishing) end
