# Prometheus alert rules for Scorpion. docs/operating/monitoring.md says what to do about each.
# Every server gives the same figures for the store, so they are taken over each job.
groups:
  - name: scorpion
    rules:
      - alert: ScorpionRedisDown
        expr: scorpion_redis_up == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: A server cannot reach Redis.}

      - alert: ScorpionNotSweeping
        expr: time() - max by (job) (scorpion_last_sweep_timestamp_seconds) > 300
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "No background worker has finished a sweep, so no board turns final."}

      - alert: ScorpionResultsWaiting
        expr: max by (job) (scorpion_oldest_waiting_result_seconds) > 300
        for: 2m
        labels: {severity: warning}
        annotations: {summary: A result or a deletion has waited for over five minutes.}

      - alert: ScorpionWebhookBacklog
        expr: max by (job) (scorpion_webhook_backlog) > 1000
        for: 30m
        labels: {severity: warning}
        annotations: {summary: Webhooks are more than a thousand events behind.}

      - alert: ScorpionRecordsSetAside
        expr: max by (job) (scorpion_records_set_aside) > 0
        for: 2m
        labels: {severity: warning}
        annotations: {summary: Damaged records have been set aside. Run scorpion check and scorpion rebuild.}

      - alert: ScorpionRedisFilling
        expr: max by (job) (scorpion_redis_fullness_ratio) >= 0.7
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Redis's memory or disk is 70% full, and heavy callers are being slowed."}

      - alert: ScorpionRedisFull
        expr: max by (job) (scorpion_redis_fullness_ratio) >= 0.9
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "Redis's memory or disk is 90% full, and new games are refused."}

      - alert: ScorpionNoGamesStarting
        expr: |
          sum by (job) (increase(scorpion_games_started_total[1h])) == 0
          and sum by (job) (increase(scorpion_games_started_total[1h] offset 1h)) > 100
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "No game has started for an hour, after a busy one."}

      - alert: ScorpionNoGamesFinishing
        expr: |
          sum by (job) (increase(scorpion_games_finished_total[1h])) == 0
          and sum by (job) (increase(scorpion_games_started_total[1h])) > 100
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "Games start, but none has finished for an hour."}
