#!lua flags=allow-oom
-- Runs one command that a full Redis would refuse outside a script. Given an `owner`, only while that exists.
-- keys: key owner?
-- args: command arguments[]
if owner and redis.call('EXISTS', owner) == 0 then return false end
return redis.call(command, key, unpack(arguments))
