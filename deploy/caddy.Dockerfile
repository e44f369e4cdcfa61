# The Caddyfile is built in, so that a change to it replaces the container. Mounted, it would outlive an upgrade.
FROM caddy:2
COPY Caddyfile /etc/caddy/Caddyfile
