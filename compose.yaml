# Scaled mode behind HTTPS. docs/hosting.md says how to use it, and what of it has been run.
name: chrome-table

x-app: &app
  build: .
  restart: unless-stopped
  init: true
  volumes: ["data:/data"]
  environment:
    CHROME_TABLE_URL: https://${DOMAIN:?Set DOMAIN in .env}
    # Only the proxy can reach the web processes, since they publish no port.
    CHROME_TABLE_TRUSTED_PROXIES: "*"
    DATABASE_URL: postgres://table:${DATABASE_PASSWORD:?Set DATABASE_PASSWORD in .env}@database/table
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    CHROME_TABLE_MAIL_FROM: ${CHROME_TABLE_MAIL_FROM:-}
  depends_on:
    database: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *app
    command: chrome-table up --host 0.0.0.0 --web-only
    deploy: {replicas: 2}
  timers:
    <<: *app
    command: celery -A chrome_site worker --pool solo --queues celery
  outbox:
    <<: *app
    command: celery -A chrome_site worker --pool solo --queues outbox
  forecasts:
    <<: *app
    command: celery -A chrome_site worker --pool solo --queues forecasts
  beat:
    <<: *app
    command: celery -A chrome_site beat
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN}
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: table
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U table
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  certificates:
  data:
  database:
