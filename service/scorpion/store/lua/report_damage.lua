#!lua flags=allow-oom
-- Notes records that may be damaged. A suspicion never replaces a verdict.
-- Gives 1, and notes nothing, if one of the suspects is known to be damaged, since that explains the failure.
-- keys: reports
-- args: verdict names[]
if redis.call('TYPE', reports).ok ~= 'hash' then redis.call('DEL', reports) end
for _, name in ipairs(verdict == 'suspect' and names or {}) do
  if (redis.call('HGET', reports, name) or verdict) ~= verdict then return 1 end
end
for _, name in ipairs(names) do redis.call('HSET', reports, name, verdict) end
