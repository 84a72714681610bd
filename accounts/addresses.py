"""The address at which other people reach this site, for links, QR codes and mail."""

from dataclasses import dataclass
from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERY_INTERFACE = ("0.0.0.0", "::")
# Containers, virtual machines and tunnels have addresses that no phone in the room can reach.
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tail", "wg")


@dataclass
class _Listener:
    host: str = "127.0.0.1"
    port: int = 8000


_listener = _Listener()


def listening_on(host: str, port: int) -> None:
    _listener.host, _listener.port = host, port


def is_local(host: str) -> bool:
    """Whether the name means "this machine", and so something else on every phone."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def own_url() -> str:
    """The address to open on the machine that runs the server."""
    return _url("127.0.0.1" if _listener.host in EVERY_INTERFACE else _listener.host)


def network_url() -> str:
    """The address for phones on the same network. Empty if the server is not open to them."""
    if _listener.host not in EVERY_INTERFACE:
        return "" if is_local(_listener.host) else own_url()
    candidates = [
        (
            adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS),
            not ip.ip.startswith("192."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (is_local(ip.ip) or ip_address(ip.ip).is_link_local)
    ]
    return _url(min(candidates)[-1]) if candidates else ""


def site_url() -> str:
    """For mail. It never comes from a request, whose Host header anyone can write."""
    return settings.PUBLIC_URL or network_url() or own_url()


def shared_url(request: HttpRequest, path: str) -> str:
    """For showing to the people around the person who is looking."""
    host, _ = split_domain_port(request.get_host())
    better = settings.PUBLIC_URL or (network_url() if is_local(host) else "")
    return better + path if better else request.build_absolute_uri(path)


def _url(host: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{_listener.port}"
