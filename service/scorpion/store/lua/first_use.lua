#!lua flags=no-writes
-- include: used_keys
return first_use_of(ARGV[1], KEYS, ARGV[2])
