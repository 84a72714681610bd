"""This machine's network addresses, ranked by how likely phones in the room reach them."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Containers, virtual machines and VPNs: by device on Linux and macOS, by description on Windows.
VIRTUAL_NAME = re.compile(
    r"^(br-|bridge\d|cali|cni|docker|feth|flannel|ham\d|incus|ipsec|lx[cd]|nordlynx|podman|ppp"
    r"|tail|tap|tun|utun|vbox|veth|virbr|vmenet|vmnet|vnic|waydroid|wg|zt)"
    r"|anyconnect|bluetooth|hamachi|hyper-v|loopback|parallels|tunnel|virtual|vmware|vpn|wintun"
    r"|wireguard|zerotier",
    re.IGNORECASE,
)
WIRELESS_NAME = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
VIRTUAL_RANGES = [
    IPv4Network("10.0.3.0/24"),  # LXC
    IPv4Network("10.37.129.0/24"),  # Parallels
    IPv4Network("10.88.0.0/16"),  # Podman
    IPv4Network("10.211.55.0/24"),  # Parallels
    IPv4Network("100.64.0.0/10"),  # Tailscale, mobile data
    IPv4Network("172.17.0.0/16"),  # Docker
    IPv4Network("192.168.56.0/24"),  # VirtualBox
    IPv4Network("192.168.64.0/23"),  # virtual machines on macOS, Docker Desktop
    IPv4Network("192.168.122.0/24"),  # libvirt
    IPv4Network("198.18.0.0/15"),  # proxies that pose as a network
]
HOME_RANGE = IPv4Network("192.168.0.0/16")


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


def best_first() -> list[Address]:
    found = {
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _leaves_the_machine(IPv4Address(ip.ip))
    }
    return sorted(found, key=_doubts)


def _leaves_the_machine(ip: IPv4Address) -> bool:
    return not (ip.is_loopback or ip.is_unspecified or ip.is_link_local)


def _doubts(address: Address) -> tuple[bool | str, ...]:
    """What speaks against an address, the weightiest first."""
    ip = IPv4Address(address.ip)
    return (
        bool(VIRTUAL_NAME.search(address.adapter)),
        any(ip in network for network in VIRTUAL_RANGES),
        address.ip.endswith(".1"),  # the machine is this network's router, so it made it up
        not WIRELESS_NAME.search(address.adapter),
        ip not in HOME_RANGE,
        address.ip,
    )
