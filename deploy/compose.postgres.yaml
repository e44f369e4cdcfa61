# Two replicas on PostgreSQL, and Caddy for HTTPS. See docs/volunteer.md.
name: starkeeper

x-database: &database
  STARKEEPER_DATABASE_URL: postgresql://starkeeper@postgres/starkeeper
  # Outside the URL, a password needs no escaping.
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}

x-replica: &replica
  extends: {file: compose.yaml, service: starkeeper}
  environment: *database
  depends_on:
    postgres: {condition: service_healthy}

services:
  starkeeper: *replica
  starkeeper-2: *replica

  caddy:
    extends: {file: compose.yaml, service: caddy}
    environment:
      HTTP_UPSTREAMS: starkeeper:8080 starkeeper-2:8080
      GRPC_UPSTREAMS: starkeeper:50051 starkeeper-2:50051

  discord:
    extends: {file: compose.yaml, service: discord}

  postgres:
    image: postgres:17
    restart: unless-stopped
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local
    environment:
      POSTGRES_USER: starkeeper
      POSTGRES_PASSWORD: *password
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 128m
    healthcheck:
      # While it makes a new database, it answers on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=starkeeper]
      interval: 5s
      start_period: 60s

volumes:
  data:
  discord:
  certificates:
  postgres:
