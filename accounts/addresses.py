"""The address at which other people reach this site, for links, QR codes and mail."""

from dataclasses import dataclass
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from accounts import adapters

EVERY_INTERFACE = ("0.0.0.0", "::")
PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")


@dataclass(frozen=True)
class Tunnel:
    host: str
    peer: str  # where its requests come from
    names_callers: bool  # in X-Forwarded-For


@dataclass
class _Listener:
    host: str = "127.0.0.1"
    port: int = 8000
    picked: str = ""
    tunnel: Tunnel | None = None


_listener = _Listener()


def listening_on(host: str, port: int) -> None:
    _listener.host, _listener.port = host, port


def choices() -> list[adapters.Address]:
    """The addresses that links may carry, best first. There are none if that is settled."""
    is_open = _listener.host in EVERY_INTERFACE and not settings.PUBLIC_URL
    return adapters.best_first() if is_open else []


def pick(ip: str) -> None:
    """This holds until the server stops, while the machine has that address."""
    _listener.picked = ip


def tunnel() -> Tunnel | None:
    """The one that the owner last came through. It holds until the server stops."""
    return _listener.tunnel


def note_tunnel(request: HttpRequest) -> None:
    """Anyone can write a request's headers, so only the owner's say what the tunnel is like.

    Their browser sends no X-Forwarded-For. If it arrives with one, the tunnel has added it.
    """
    if settings.PUBLIC_URL or not request.is_secure() or not request.user.is_superuser:
        return
    host, names_callers, known = request.get_host(), "X-Forwarded-For" in request.headers, tunnel()
    # Through a known one, REMOTE_ADDR is already the caller's.
    if not (known and (known.host, known.names_callers) == (host, names_callers)):
        _listener.tunnel = Tunnel(host, request.META.get("REMOTE_ADDR", ""), names_callers)


def is_at_this_machine(request: HttpRequest) -> bool:
    # A tunnel's visitors come from this machine too, and so does a page whose name was pointed
    # at it. Both ask for another host, or say that they were passed on.
    host, _ = split_domain_port(request.get_host())
    peer = request.META.get("REMOTE_ADDR", "").removeprefix("::ffff:")
    return not _is_passed_on(request) and (is_local(peer) or peer == host) and _is_own(host)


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
    return _picked_url() or next((_url(address.ip) for address in choices()), "")


def site_url() -> str:
    """For mail. It never comes from a visitor's request, whose Host header anyone can write."""
    through = f"https://{known.host}" if (known := tunnel()) else ""
    return settings.PUBLIC_URL or through or network_url() or own_url()


def shared_url(request: HttpRequest, path: str) -> str:
    """For showing to the people around the person who is looking."""
    host, _ = split_domain_port(request.get_host())
    if settings.PUBLIC_URL:
        better = settings.PUBLIC_URL
    elif is_local(host) or is_at_this_machine(request):
        better = network_url()
    else:
        # The address that this visitor came by has proved itself, unless the host knows better.
        better = "" if _is_passed_on(request) else _picked_url()
    return better + path if better else request.build_absolute_uri(path)


def _picked_url() -> str:
    return _url(_listener.picked) if _listener.picked and _is_own(_listener.picked) else ""


def _is_own(host: str) -> bool:
    return is_local(host) or any(address.ip == host for address in choices())


def _is_passed_on(request: HttpRequest) -> bool:
    return request.is_secure() or any(name in request.headers for name in PROXY_HEADERS)


def _url(host: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{_listener.port}"
