#!lua flags=no-writes
-- The entries after a position, and what tells whether a reader who stands there has missed any.
-- args: after limit
-- include: feed
local entries = {}
for at, entry in ipairs(redis.call('XRANGE', feed, '(' .. after, '+', 'COUNT', limit)) do
  entries[at] = {entry[1], record_of(entry)}
end
local previous = redis.call('XREVRANGE', feed, after, '-', 'COUNT', 1)[1]
return {entries, newest_position(), last_lapsed(), previous and previous[1] or '0-0'}
