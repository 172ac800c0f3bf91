-- Drops the deliveries of the feed's entries from one number to another, up to `most` from each list.
-- A webhook's five keys begin at `first_key`: its records, what is due, and a list for each status.
local function drop_deliveries(first_key, first, last, most)
  local deliveries, due = unpack(KEYS, first_key, first_key + 1)
  local from, to = first * PLACES_PER_RESULT, (last + 1) * PLACES_PER_RESULT - 1
  for _, list in ipairs({unpack(KEYS, first_key + 2, first_key + 4)}) do
    for _, id in ipairs(redis.call('ZRANGE', list, from, to, 'BYSCORE', 'LIMIT', 0, most)) do
      redis.call('ZREM', list, id)
      redis.call('ZREM', due, id)
      redis.call('HDEL', deliveries, id)
    end
  end
end

-- A webhook's record, unless it is deleted or switched off, or its app is revoked.
local function sending_webhook(app, webhooks, webhook_id)
  local webhook = redis.call('HGET', app, 'key') ~= '' and redis.call('HGET', webhooks, webhook_id)
  return webhook and cjson.decode(webhook).enabled ~= false and webhook
end
