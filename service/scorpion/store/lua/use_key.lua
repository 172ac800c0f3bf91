#!lua
-- Notes an Idempotency-Key, unless it has been used. Without `used_key` it only looks.
-- include: used_keys
return repeated() or used_key ~= '' and made() or {'unused'}
