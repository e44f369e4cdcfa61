# One machine: Starkeeper on SQLite, and Caddy for HTTPS. See docs/volunteer.md.
name: starkeeper

x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

services:
  starkeeper:
    <<: *service
    build: ..
    init: true
    env_file: .env
    volumes: ["data:/data"]
    tmpfs: [/tmp]
    environment:
      # It publishes no port, so the only private address that calls it is Caddy's.
      STARKEEPER_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      STARKEEPER_PUBLIC_URL: ${STARKEEPER_PUBLIC_URL:-https://${DOMAIN}}
    mem_limit: ${MEMORY_LIMIT:-2g}
    stop_grace_period: 30s

  caddy:
    <<: *service
    build: {context: ., dockerfile: caddy.Dockerfile}
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN in deploy/.env to the name that points at this machine}
      HTTP_UPSTREAMS: starkeeper:8080
      GRPC_UPSTREAMS: starkeeper:50051
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["certificates:/data"]
    tmpfs: [/config, /tmp]

  # It runs only with COMPOSE_PROFILES=discord. See docs/plugins/discord.md.
  discord:
    <<: *service
    profiles: [discord]
    build: ..
    init: true
    command: [starkeeper, discord]
    environment:
      STARKEEPER_DISCORD_TOKEN: ${STARKEEPER_DISCORD_TOKEN:-}
      STARKEEPER_SERVER: http://starkeeper:8080
      STARKEEPER_PUBLIC_URL: ${STARKEEPER_PUBLIC_URL:-https://${DOMAIN}}
    # A volume of its own, so that it cannot read the tables' database.
    volumes: ["discord:/data"]
    tmpfs: [/tmp]
    depends_on:
      starkeeper: {condition: service_healthy}
    healthcheck:
      disable: true
    mem_limit: 512m

volumes:
  data:
  discord:
  certificates:
