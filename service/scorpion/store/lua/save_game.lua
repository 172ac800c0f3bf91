#!lua
-- Saves a game that goes on: its new actions, and the stretch of the undo line that they wrote.
-- include: game_write
-- include: guests
local guests = KEYS[6]
local line_offset, steps, guest_id, kept_until = unpack(ARGV, 8)

return write_game(function()
  if entries ~= '' then redis.call('APPEND', game, entries) end
  if steps ~= '' then redis.call('SETRANGE', undo_line, line_offset, steps) end
  keep_guest(guests, guest_id, kept_until)
end)
