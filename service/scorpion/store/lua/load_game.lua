#!lua flags=no-writes
-- The game, the token's owner, the Idempotency-Key's first use, and the steps that undo and redo can reach.
-- args: last_byte undos redos
-- include: game_lookup
local function steps(first, after_last)
  if first >= after_last then return '' end
  return redis.call('GETRANGE', undo_line, first * STEP_SIZE, after_last * STEP_SIZE - 1)
end

local stored, owner, first_use = look_up(last_byte)
local done, undone = '', ''
if stored ~= '' and undos + redos > 0 then
  local depth, length = struct.unpack('>HH', stored, PROGRESS_AT + 1)
  done = steps(math.max(depth - undos, 0), depth)
  undone = steps(depth, math.min(depth + redos, length))
end
return {stored, owner, first_use, done, undone}
