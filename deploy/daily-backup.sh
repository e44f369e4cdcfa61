#!/bin/sh
# Backs up, unless there is a backup from the last day. Going by the files means that
# a run of restarts cannot push the older days out, and that a missed day is made up.
set -eu

if [ -z "$(find "$STARKEEPER_DATA_DIR/backups" -name 'backup-*.db' -mmin -1440 2>/dev/null)" ]; then
  exec starkeeper backup --keep "${KEEP_BACKUPS:-14}"
fi
