-- Takes a script's keys and arguments in turn: see redis/scripts.py. Each list has its length in ARGV.
local taken = {[KEYS] = 0, [ARGV] = 0}

local function take(source)
  taken[source] = taken[source] + 1
  return source[taken[source]]
end

local function take_list(source, ...)
  local items, fields = {}, {...}
  for at = 1, tonumber(take(ARGV)) do
    items[at] = fields[1] and {} or take(source)
    for _, field in ipairs(fields) do items[at][field] = take(source) end
  end
  return items
end
