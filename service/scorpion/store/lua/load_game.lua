#!lua flags=no-writes
-- The game, who the token belongs to, the key's receipt, and the steps that undo and redo can reach.
local game, line, receipts, tokens = unpack(KEYS)
local last_byte, token, key = unpack(ARGV)
local undos, redos = tonumber(ARGV[4]), tonumber(ARGV[5])

local stored = redis.call('GETRANGE', game, 0, last_byte)

local function steps(first, after_last)
  if first >= after_last then return '' end
  return redis.call('GETRANGE', line, first * 5, after_last * 5 - 1)
end

local done, undone = '', ''
if stored ~= '' and undos + redos > 0 then
  local depth, length = struct.unpack('>HH', stored, 10)
  done = steps(math.max(depth - undos, 0), depth)
  undone = steps(depth, math.min(depth + redos, length))
end

return {
  stored,
  token ~= '' and redis.call('HGET', tokens, token) or '',
  key ~= '' and redis.call('HGET', receipts, key) or '',
  done,
  undone,
}
