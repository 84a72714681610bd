"""The site as an ASGI application: pages, sockets, and the work that nobody waits for."""

import os
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from servestatic import ServeStatic

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yooloo_site.settings")
pages = ServeStatic(
    get_wsgi_application(),
    settings.STATIC_ROOT,
    settings.STATIC_URL,
    allow_all_origins=False,
    immutable_file_test=r"\.[0-9a-f]{12}\.",  # a hash in the name
)

# These import models, which Django allows only once the lines above have set it up.
from games.routing import sockets  # noqa: E402
from yooloo_site.hosting import background, proxies  # noqa: E402
from yooloo_site.hosting.patches import channel_layers  # noqa: E402
from yooloo_site.hosting.workers import handshakes, http  # noqa: E402


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no start-up event. `yooloo serve` starts the background jobs itself; this is for
    # `runserver` and a bare `daphne`.
    background.start()
    scope = proxies.as_the_browser_sent_it(scope)
    if scope["type"] == "http":
        await http.serve(pages, scope, receive, send)
    elif scope["type"] != "websocket":
        raise ValueError(f"YooLoo speaks HTTP and WebSocket, not {scope['type']}.")
    elif channel_layers.is_cut_off():
        # A page without a socket asks for news, which a socket could not bring it now.
        await send({"type": "websocket.close"})
    else:
        await handshakes.admit(sockets, scope, receive, send)
