-- A player's standing, as codecs/boards.py writes it: a sequence number, then their member of each board.
local function sequence_of(standing) return tonumber(string.sub(standing, 1, SEQUENCE_DIGITS)) or 0 end

-- Empty where the player does not stand on that board.
local function members_of(standing, rankings)
  local found, at = {}, SEQUENCE_DIGITS + 1
  for ranking = 1, tonumber(rankings) do
    local size = string.byte(standing, at) or 0
    found[ranking] = string.sub(standing, at + 1, at + size)
    at = at + size + 1
  end
  return found
end
