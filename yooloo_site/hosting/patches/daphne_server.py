"""Daphne's server, with our connections in place of its own. It has no setting for that."""

from collections.abc import Callable
from typing import Any

import daphne.server
from daphne.endpoints import build_endpoint_description_strings

from yooloo_site.hosting.patches import twisted_log
from yooloo_site.hosting.patches.daphne_requests import AbortingRequest, BoundedChannel
from yooloo_site.hosting.patches.daphne_sockets import (
    MESSAGE_BYTES,
    PING_AFTER,
    PONG_WITHIN,
    BoundedSocket,
)

LONGEST_HANDSHAKE = 100  # seconds, since sockets wait in line after a restart
BACKLOG = 1024  # after a restart, every page connects at once


class Server(daphne.server.Server):  # type: ignore[misc]  # untyped base
    def __init__(self, application: Any, host: str, port: int, ready: Callable[[int], None]):
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            [f"{endpoint}:backlog={BACKLOG}"],
            ping_interval=PING_AFTER,
            ping_timeout=PONG_WITHIN,
            websocket_connect_timeout=LONGEST_HANDSHAKE,
            websocket_handshake_timeout=LONGEST_HANDSHAKE,
            websocket_max_frame_size=MESSAGE_BYTES,
            ready_callable=lambda: ready(self.listening_addresses[0][1]),
        )

    def listen_success(self, port: Any) -> None:
        # The one moment at which daphne has made its factories and accepted no client.
        super().listen_success(port)
        self.http_factory.protocol = BoundedChannel
        self.ws_factory.protocol = BoundedSocket
        self.ws_factory.setProtocolOptions(failByDrop=False)  # say why a socket is closed
        twisted_log.report_refused_connections()

    def create_application(self, protocol: Any, scope: Any) -> Any:
        queue = super().create_application(protocol, scope)
        if queue is not None and isinstance(protocol, AbortingRequest):
            task = self.connections[protocol]["application_instance"]
            task.add_done_callback(lambda _: protocol.abort_if_broken_off())
        return queue
