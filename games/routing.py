from typing import Any
from urllib.parse import urlsplit

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.urls import re_path

from games import codes
from games.clubs.consumers import ClubConsumer
from games.live import consumers

_routes: list[Any] = [
    re_path(rf"^ws/m/(?P<code>{codes.PATTERN})/$", consumers.RoomConsumer.as_asgi()),  # type: ignore[arg-type]  # the stubs expect a view
    re_path(rf"^ws/clubs/(?P<code>{codes.CLUB_PATTERN})/$", ClubConsumer.as_asgi()),  # type: ignore[arg-type]  # as above
    re_path(r"^ws/inbox/$", consumers.InboxConsumer.as_asgi()),  # type: ignore[arg-type]  # as above
    re_path(r"", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]  # as above
]
_signed_in = AuthMiddlewareStack(URLRouter(_routes))


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    application: Any = _signed_in if _is_our_page(dict(scope["headers"])) else WebsocketDenier()
    await application(scope, receive, send)


def _is_our_page(headers: dict[bytes, bytes]) -> bool:
    """Channels' own check goes by ALLOWED_HOSTS, which on a laptop lets every site through."""
    origin = headers.get(b"origin", b"").decode("latin-1")
    if not origin:
        return True  # not a browser, so it cannot be riding on someone's cookies
    try:
        host = urlsplit(origin).netloc
    except ValueError:
        return False
    return origin == settings.PUBLIC_URL or (bool(host) and host.encode() == headers.get(b"host"))
