#!lua flags=allow-oom
-- Its terms, results and deals go together, so that no late result can be added in between.
return redis.call('UNLINK', unpack(KEYS))
