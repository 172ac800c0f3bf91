name: scorpion

x-scorpion: &scorpion
  build: .
  environment:
    SCORPION_REDIS_URL: redis://redis:6379
    SCORPION_TRUSTED_PROXIES: ${SCORPION_TRUSTED_PROXIES:-0} # 1 behind a proxy
    SCORPION_METRICS_TOKEN: ${SCORPION_METRICS_TOKEN:-}
  depends_on:
    redis:
      condition: service_healthy
  init: true
  restart: unless-stopped
  stop_grace_period: 40s # requests in flight get 30

services:
  api:
    <<: *scorpion
    command: [gunicorn, --config, "python:scorpion.runtime.gunicorn_config"]
    ports:
      - 127.0.0.1:8000:8000 # for a proxy on this machine; 8000:8000 opens it to the network

  worker:
    <<: *scorpion
    command: [scorpion, worker]
    healthcheck:
      disable: true # the image's check asks the API

  redis:
    image: redis:8-alpine
    # With snapshots on, one that fails would stop every write.
    command: >-
      redis-server --appendonly yes --appendfsync always --save ""
      --maxmemory ${SCORPION_REDIS_MAX_MEGABYTES:-512}mb --maxmemory-policy noeviction
    volumes:
      - games:/data
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      start_period: 5m # loading a large store takes a while
    restart: unless-stopped

  rewriter: # so that what was erased leaves Redis's files within an hour
    image: redis:8-alpine
    command: [redis-cli, -h, redis, -r, "-1", -i, "2700", BGREWRITEAOF]
    depends_on:
      redis:
        condition: service_healthy
    init: true
    restart: unless-stopped

volumes:
  games:
