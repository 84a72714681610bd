"""Gives each request and socket back the caller, scheme and host that a proxy has hidden.

Nothing behind this reads a proxy's headers. daphne's own `--proxy-headers` will not do: it believes
the first entry of X-Forwarded-For, which any caller can write.
"""

import re
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings

from accounts import addresses

Scope = dict[str, Any]
Headers = dict[bytes, bytes]


def as_the_browser_sent_it(scope: Scope) -> Scope:
    if settings.PUBLIC_URL:
        return _behind_the_owners_proxy(scope)
    scope = _through_a_tunnel(scope)
    host = dict(scope["headers"]).get(b"host", b"").decode("latin-1")
    is_known = addresses.tunnel() == addresses.Tunnel(host, _peer(scope), names_callers=True)
    return _from_its_caller(scope) if is_known else scope


def _peer(scope: Scope) -> str:
    return str((scope.get("client") or [""])[0])


def _behind_the_owners_proxy(scope: Scope) -> Scope:
    # A proxy that names no scheme is taken to serve the public one, or we would redirect for ever.
    scheme = _forwarded(dict(scope["headers"]), b"proto").lower()
    if settings.PUBLIC_URL.startswith("https:") and scheme in (b"", b"https", b"wss"):
        scope = _secure(scope)
    return _from_its_caller(scope)


def _from_its_caller(scope: Scope) -> Scope:
    callers = [value for name, value in scope["headers"] if name == b"x-forwarded-for"]
    with suppress(ValueError):  # a peer without an address is no proxy
        if callers and not ip_address(_peer(scope)).is_global:
            # Only the last entry is the proxy's own word. Some add the caller's port to it.
            entry = callers[-1].decode("latin-1").rpartition(",")[2].strip()
            return scope | {"client": (re.sub(r"^\[(.*)].*|^([^:]*):\d+$", r"\1\2", entry), 0)}
    return scope


def _secure(scope: Scope) -> Scope:
    return scope | {"scheme": "wss" if scope["type"] == "websocket" else "https"}


def _through_a_tunnel(scope: Scope) -> Scope:
    """Forms and sockets must come from the site's own origin, which a tunnel has changed.

    This weakens nothing. A site with no public address answers to any host name anyway, and a page
    on another site can set none of these headers on a form or a socket.
    """
    headers: Headers = dict(scope["headers"])
    inner_host = headers.get(b"host", b"")
    host = _forwarded(headers, b"host") or inner_host
    is_secure = _is_secure(headers, host)
    if not is_secure and host == inner_host:
        return scope
    if is_secure:
        host = host.removesuffix(b":443")
        scope = _secure(scope)
    restored = {b"host": host}
    if host != inner_host and headers.get(b"origin", b"").partition(b"://")[2] == inner_host:
        # Some tunnels rewrite the site's own origin along with its host.
        restored[b"origin"] = (b"https://" if is_secure else b"http://") + host
    others = [(name, value) for name, value in scope["headers"] if name not in restored]
    return scope | {"headers": [*others, *restored.items()]}


def _is_secure(headers: Headers, host: bytes) -> bool:
    # A tunnel that only unwraps TLS adds no header, but the browser names the page that asks.
    page = headers.get(b"origin") or headers.get(b"referer", b"")
    is_from_secure_page = (page + b"/").startswith(b"https://" + host + b"/")
    return is_from_secure_page or _forwarded(headers, b"proto").lower() in (b"https", b"wss")


def _forwarded(headers: Headers, field: bytes) -> bytes:
    """What the proxy nearest to the browser says, in X-Forwarded-FIELD or in Forwarded."""
    nearest = headers.get(b"forwarded", b"").partition(b",")[0]
    standard = re.search(rb'(?:^|;)\s*%b="?([^";]+)' % field, nearest, re.IGNORECASE)
    value = headers.get(b"x-forwarded-" + field) or (standard[1] if standard else b"")
    return value.partition(b",")[0].strip()
