#!lua flags=allow-oom
-- keys: profile
-- args: entry
-- include: outbox
if redis.call('EXISTS', profile) == 1 then add_to_outbox(entry) end
