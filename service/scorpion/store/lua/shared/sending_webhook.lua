-- keys: app webhooks
-- args: webhook_id

-- The webhook's record, unless it is deleted or switched off, or its app is revoked.
local function sending_webhook()
  local webhook = redis.call('HGET', app, 'key') ~= '' and redis.call('HGET', webhooks, webhook_id)
  return webhook and cjson.decode(webhook).enabled ~= false and webhook
end
