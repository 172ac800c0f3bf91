#!lua flags=allow-oom
-- keys: webhooks webhook_cursors deliveries due pending delivered failed
-- args: webhook_id
redis.call('UNLINK', deliveries, due, pending, delivered, failed)
redis.call('HDEL', webhook_cursors, webhook_id)
return redis.call('HDEL', webhooks, webhook_id)
