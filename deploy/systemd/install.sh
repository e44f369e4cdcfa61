#!/bin/sh
# Installs or upgrades Starkeeper from this checkout, and starts it. Settings and tables are kept. Run it as root.
set -eu
cd "$(dirname "$0")/../.."
umask 022

if ! id starkeeper >/dev/null 2>&1; then
  useradd --system --user-group --home-dir /var/lib/starkeeper --shell /usr/sbin/nologin starkeeper
fi
install -d -o starkeeper -g starkeeper -m 700 /var/lib/starkeeper

# The wheel is built first, so that a release that does not build leaves the old one running.
# The Python is the system's own, since the service could not read one in root's home.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
/usr/bin/python3 -m venv "$work/uv"
"$work/uv/bin/pip" install --quiet --constraint requirements.lock uv
uv() { "$work/uv/bin/uv" --quiet --cache-dir "$work/cache" "$@"; }
uv build --python "$work/uv" --build-constraints requirements.lock --out-dir "$work/dist"
uv pip install --python "$work/uv" --constraints requirements.lock "$work"/dist/*.whl

if [ -e /etc/systemd/system/starkeeper.service ]; then
  systemctl stop starkeeper.service
fi
/usr/bin/python3 -m venv --clear --without-pip /opt/starkeeper
uv pip install --python /opt/starkeeper --link-mode copy --compile-bytecode --constraints requirements.lock \
  "$work"/dist/*.whl

cd deploy/systemd
[ -e /etc/starkeeper.env ] || install -m 600 starkeeper.env /etc/starkeeper.env
install -m 755 starkeeper.sh /usr/local/bin/starkeeper
install -D -m 644 -t /etc/systemd/system starkeeper.service
install -D -m 644 -t /etc/systemd/system/starkeeper.service.d sandbox.conf
systemctl daemon-reload
systemctl enable --now starkeeper.service
