# Three nodes behind nginx, on PostgreSQL and Redis. From this folder:
#
#   POSTGRES_PASSWORD=… docker compose up --build
#
# Open a link that a node prints, to make the first admin. For other devices, set HUBBUB_PUBLIC_URL too.
name: hubbub

x-node: &node
  build: ..
  restart: unless-stopped
  stop_grace_period: 30s
  ulimits: {nofile: 65536}
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  environment:
    HUBBUB_DATABASE_URL: postgres://hubbub@postgres/hubbub
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for PostgreSQL}
    HUBBUB_REDIS_URL: redis://redis
    HUBBUB_TRUSTED_PROXIES: 172.29.0.0/24
    HUBBUB_PUBLIC_URL: ${HUBBUB_PUBLIC_URL:-http://localhost:8080}
    HUBBUB_METRICS_LISTEN: ":9090"

services:
  hubbub1: *node
  hubbub2: *node
  hubbub3: *node

  nginx:
    image: nginx:1.28
    restart: unless-stopped
    ulimits: {nofile: 65536}
    # nginx looks the nodes up only as it starts, so it restarts when they are replaced.
    depends_on:
      hubbub1: &serving {condition: service_healthy, restart: true}
      hubbub2: *serving
      hubbub3: *serving
    ports: ["8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: hubbub
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for PostgreSQL}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck: {test: [CMD, pg_isready, -h, 127.0.0.1, -U, hubbub], interval: 2s, retries: 30}

  # Redis keeps nothing on disk: whatever it loses is rebuilt from PostgreSQL.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory-policy, noeviction]
    healthcheck: {test: [CMD, redis-cli, ping], interval: 2s, retries: 30}

networks:
  default:
    ipam: {config: [{subnet: 172.29.0.0/24}]}

volumes:
  postgres:
