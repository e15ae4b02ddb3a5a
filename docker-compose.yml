# Put POSTGRES_PASSWORD and FEWEST_SECRET_KEY in .env first: see docs/hosting.md.

x-site: &site
  build: .
  restart: unless-stopped
  stop_grace_period: 40s
  # Sign-in providers have settings whose names the host picks, so they cannot be listed below.
  env_file: .env
  environment:
    DATABASE_URL: postgres://fewest:${POSTGRES_PASSWORD:?set it in .env}@postgres/fewest
    REDIS_URL: redis://redis/0
    FEWEST_SECRET_KEY: ${FEWEST_SECRET_KEY:?set it in .env}
    FEWEST_PUBLIC_URL: ${FEWEST_PUBLIC_URL:-}
    FEWEST_ALLOWED_HOSTS: ${FEWEST_ALLOWED_HOSTS:-}
    FEWEST_TRUSTED_PROXIES: ${FEWEST_TRUSTED_PROXIES:-}
    FEWEST_SECOND_FACTOR: ${FEWEST_SECOND_FACTOR:-}
    FEWEST_DATABASE_POOL_SIZE: ${FEWEST_DATABASE_POOL_SIZE:-}
    FEWEST_TIME_ZONE: ${FEWEST_TIME_ZONE:-}
    FEWEST_RATE_LIMITS: ${FEWEST_RATE_LIMITS:-}
    FEWEST_HOLD_SUSPECT_RUNS: ${FEWEST_HOLD_SUSPECT_RUNS:-}
    FEWEST_METRICS_TOKEN: ${FEWEST_METRICS_TOKEN:-}
    FEWEST_ACCESS_LOG: ${FEWEST_ACCESS_LOG:-}
    FEWEST_EMAIL_FROM: ${FEWEST_EMAIL_FROM:-}
    EMAIL_URL: ${EMAIL_URL:-}
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *site
    command: ["fewest", "serve", "--host", "0.0.0.0", "--workers", "${WEB_WORKERS:-2}"]
    ports:
      - "${WEB_ADDRESS:-127.0.0.1:8000}:8000"
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *site
    command: ["fewest", "worker"]
    healthcheck:
      test: ["CMD", "fewest", "worker", "--check"]
      interval: 60s
      timeout: 30s
      start_period: 60s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: fewest
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "fewest"]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    # All that Redis holds can be rebuilt, so it needs no volume.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

  caddy:
    image: caddy:2
    profiles: ["https"]
    restart: unless-stopped
    environment:
      FEWEST_PUBLIC_URL: ${FEWEST_PUBLIC_URL:-}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      # The certificates are kept, because authorities limit how often one is issued.
      - caddy:/data
    depends_on:
      - web

volumes:
  caddy:
  data:
  postgres:
