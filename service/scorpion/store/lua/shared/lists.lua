-- Takes the lists that follow a script's single keys and arguments: see redis/scripts.py. Lengths are in ARGV.
local taken = {[KEYS] = SINGLE_KEYS, [ARGV] = SINGLE_ARGUMENTS}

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
