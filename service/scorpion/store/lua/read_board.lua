#!lua flags=no-writes
-- One consistent page: the board's size, the page's place in it, how many rank above its first row, its rows
-- with the next, and how many sort before `no_win`.
-- keys: board standings
-- args: limit order_size ranking after around no_win
-- include: standing
local total, first = redis.call('ZCARD', board), 0
local winners = redis.call('ZLEXCOUNT', board, '-', '(' .. no_win)
if after ~= '' then
  first = redis.call('ZLEXCOUNT', board, '-', '[' .. after)
elseif around ~= '' then
  local member = members_of(redis.call('HGET', standings, around) or '', ranking + 1)[ranking + 1]
  local place = redis.call('ZRANK', board, member)
  if not place then return {total, total, 0, {}, winners} end
  first = math.max(0, math.min(place - math.floor(limit / 2), total - limit))
end

local rows = redis.call('ZRANGE', board, first, first + limit)
local above = rows[1] and redis.call('ZLEXCOUNT', board, '-', '(' .. string.sub(rows[1], 1, order_size)) or 0
return {total, first, above, rows, winners}
