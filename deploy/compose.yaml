# YooLoo with PostgreSQL and Redis, on 127.0.0.1:8000 for a proxy such as nginx.conf.
# Put YOOLOO_PUBLIC_URL and POSTGRES_PASSWORD (letters and digits) in deploy/.env, and any other
# setting of docs/hosting.md that the site is given below.

name: yooloo

services:
  site:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      YOOLOO_PUBLIC_URL: ${YOOLOO_PUBLIC_URL:?name the address that players use}
      YOOLOO_SECRET_KEY: ${YOOLOO_SECRET_KEY:-}
      YOOLOO_BACKUPS: ${YOOLOO_BACKUPS:-}
      YOOLOO_SIGN_UP: ${YOOLOO_SIGN_UP:-}
      YOOLOO_GUEST_HOSTING: ${YOOLOO_GUEST_HOSTING:-}
      YOOLOO_OPEN_TABLES: ${YOOLOO_OPEN_TABLES:-}
      DATABASE_URL: postgres://yooloo:${POSTGRES_PASSWORD:?choose a password}@postgresql/yooloo
      REDIS_URL: redis://redis
      EMAIL_URL: ${EMAIL_URL:-}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
    depends_on:
      postgresql:
        condition: service_healthy
      redis:
        condition: service_healthy
    restart: unless-stopped

  postgresql:
    image: postgres:17
    environment:
      POSTGRES_USER: yooloo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes:
      - postgresql:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, yooloo]
      interval: 5s
    restart: unless-stopped

  redis:
    image: redis:7
    # It only passes news on, and has nothing to keep.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped

volumes:
  data:
  postgresql:
