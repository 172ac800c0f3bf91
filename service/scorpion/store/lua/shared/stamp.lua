-- Empty if there is no such game.
local function stamp_of(game) return redis.call('GETRANGE', game, STAMP_AT, STAMP_AT + STAMP_SIZE - 1) end
