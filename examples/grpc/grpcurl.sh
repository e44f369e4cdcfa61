#!/bin/sh
# KEY=... TABLE=... sh grpcurl.sh [ADDRESS]. Without a key, it stops after the first roll.
set -eu
address=${1:-localhost:50051}

grpcurl -plaintext "$address" list

grpcurl -plaintext -d '{"ability": 3, "skill": 2, "target": 8, "dice": {"faces": [6]}}' \
  "$address" starkeeper.onedice.v1.CheckService/ResolveCheck

[ -n "${KEY:-}" ] || exit 0

# With -expand-headers grpcurl reads the key from the environment, so that it is not in the list of processes.
grpcurl -plaintext -expand-headers -H 'authorization: Bearer ${KEY}' \
  -d '{"expression": "2d6+1", "table": {"id": "'"$TABLE"'", "requestId": "first roll"}}' \
  "$address" starkeeper.v1.DiceService/RollDice

grpcurl -plaintext -expand-headers -H 'authorization: Bearer ${KEY}' -d '{"tableId": "'"$TABLE"'"}' \
  "$address" starkeeper.v1.EventService/ListEvents
