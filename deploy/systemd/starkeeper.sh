#!/bin/sh
# Installed as `starkeeper`: runs a command as the service does, so that it finds the same store.
set -eu

if [ "$(id -u)" != 0 ]; then
  echo "Run this with sudo: only root may read the server's settings." >&2
  exit 1
fi
set -a
# shellcheck source=/dev/null
. /etc/starkeeper.env
cd /var/lib/starkeeper
exec runuser -u starkeeper -- /opt/starkeeper/bin/starkeeper "$@"
