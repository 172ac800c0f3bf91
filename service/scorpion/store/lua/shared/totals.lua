-- Writes the names and values that fill ARGV from `first` on. An empty value removes its field.
local function change_totals(totals, first)
  for at = first, #ARGV, 2 do
    if ARGV[at + 1] == '' then
      redis.call('HDEL', totals, ARGV[at])
    else
      redis.call('HSET', totals, ARGV[at], ARGV[at + 1])
    end
  end
end
