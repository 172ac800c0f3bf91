#!lua
-- Saves a game that goes on: its new actions, and the stretch of the undo line that they wrote.
-- args: line_offset steps
-- include: game_write
return write_game(function()
  if entries ~= '' then redis.call('APPEND', game, entries) end
  if steps ~= '' then redis.call('SETRANGE', undo_line, line_offset, steps) end
end)
