-- args: changes[field value]

-- An empty value removes its field.
local function change_totals(totals)
  for _, change in ipairs(changes) do
    if change.value == '' then
      redis.call('HDEL', totals, change.field)
    else
      redis.call('HSET', totals, change.field, change.value)
    end
  end
end
