"""This machine's addresses on its networks. They are read from the system, and nothing is sent."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

_VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|lxc|lxd|podman|cni|vbox|virtualbox|vmnet|vmware", re.IGNORECASE)
"""Adapters that lead only to containers and virtual machines. They are used only if the machine has no other."""
_TUNNELS = re.compile(r"u?tun|tap|wg|tailscale|zt|zerotier|ppp|ipsec|.*vpn", re.IGNORECASE)
_HOME_ROUTERS = IPv4Network("192.168.0.0/16")


def private_addresses() -> list[str]:
    """Return the addresses that a phone nearby might reach and the internet cannot, the likeliest first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]
    private = [(name, one) for name, one in found if not (one.is_global or one.is_loopback or one.is_link_local)]
    real = [(name, one) for name, one in private if not _VIRTUAL.match(name)]
    return list(dict.fromkeys(str(one) for _, one in sorted(real or private, key=_unlikeliness)))


def _unlikeliness(found: tuple[str, IPv4Address]) -> tuple[bool, bool]:
    name, address = found
    return bool(_TUNNELS.match(name)), address not in _HOME_ROUTERS
