# Twenties on a server. Put the three required values in a file named .env: see docs/hosting.md.

x-twenties: &twenties
  build: .
  init: true
  restart: unless-stopped
  environment:
    TWENTIES_URL: ${TWENTIES_URL:?Set TWENTIES_URL to the address that people will open}
    SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY to 64 random letters and digits}
    DATABASE_URL: postgres://twenties:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}@database:5432/twenties
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    # The proxy on the host reaches the container from a private address.
    FORWARDED_ALLOW_IPS: 127.0.0.1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  volumes:
    - data:/data
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  web:
    <<: *twenties
    command: ["twenties", "serve", "--no-browser", "--port", "8020", "--workers", "2"]
    ports:
      - "127.0.0.1:8020:8020"

  worker:
    <<: *twenties
    command: ["celery", "-A", "config.celery", "worker", "--concurrency", "2"]
    healthcheck:
      test: ["CMD", "celery", "-A", "config.celery", "inspect", "ping", "--timeout", "3"]
      interval: 60s
      timeout: 20s
      start_period: 30s

  migrate:
    <<: *twenties
    command: ["twenties", "migrate", "--no-input"]
    restart: "no"
    healthcheck:
      disable: true
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: twenties
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--port", "5432", "--username", "twenties"]
      interval: 5s
      retries: 12

  # Jobs are rows in the database, so Redis holds nothing worth keeping.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--port", "6379", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "-p", "6379", "ping"]
      interval: 5s
      retries: 12

volumes:
  data:
  database:
