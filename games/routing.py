from typing import Any
from urllib.parse import urlsplit

from channels.auth import AuthMiddleware
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import SessionMiddleware
from django.conf import settings
from django.http import parse_cookie
from django.urls import re_path

from accounts import cookies
from games import codes
from games.clubs import routing as clubs
from games.open_tables import routing as open_tables
from games.table.live import consumers

# Any, because the stubs expect a view.
_table: Any = consumers.RoomConsumer.as_asgi()
_inbox: Any = consumers.InboxConsumer.as_asgi()
_denied: Any = WebsocketDenier.as_asgi()
urlpatterns: list[Any] = [
    re_path(rf"^ws/m/(?P<code>{codes.PATTERN})/$", _table, name="table_socket"),
    *clubs.urlpatterns,
    *open_tables.urlpatterns,
    re_path(r"^ws/inbox/$", _inbox, name="inbox_socket"),
    re_path(r"", _denied),
]
_signed_in = SessionMiddleware(AuthMiddleware(URLRouter(urlpatterns)))


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    headers = dict(scope["headers"])
    application: Any = _signed_in if _is_our_page(headers) else WebsocketDenier()
    sent, host = (headers.get(name, b"").decode("latin-1") for name in (b"cookie", b"host"))
    own = cookies.by_plain_names(parse_cookie(sent), host)
    await application(scope | {"cookies": own}, receive, send)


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
