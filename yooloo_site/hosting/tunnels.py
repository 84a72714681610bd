"""Lets a site with no public address work behind an HTTPS tunnel.

Forms and sockets are accepted only from the site's own origin, which Django takes to be plain HTTP
on the Host header. Here each request gets back the scheme and host that the browser used.

That weakens nothing. Such a site answers to any host name anyway, and a page on another site can
set none of these headers on a form or a socket.
"""

import re
from collections.abc import Awaitable, Callable
from typing import Any

Application = Callable[[Any, Any, Any], Awaitable[None]]
Headers = dict[bytes, bytes]


def seen_through(application: Application) -> Application:
    async def wrapper(scope: Any, receive: Any, send: Any) -> None:
        await application(_as_the_browser_sent_it(scope), receive, send)

    return wrapper


def _as_the_browser_sent_it(scope: dict[str, Any]) -> dict[str, Any]:
    headers: Headers = dict(scope["headers"])
    inner_host = headers.get(b"host", b"")
    host = _forwarded(headers, b"host") or inner_host
    is_secure = _is_secure(headers, host)
    if not is_secure and host == inner_host:
        return scope
    if is_secure:
        host = host.removesuffix(b":443")
        scope = scope | {"scheme": "wss" if scope["type"] == "websocket" else "https"}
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
