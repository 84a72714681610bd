"""The channel layer of a site that runs in one process, and whether this site has Redis's.

Redis's client is imported late, because most sites have no use for it and it slows every start.
"""

from typing import TYPE_CHECKING, cast

from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.conf import settings

if TYPE_CHECKING:
    from yooloo_site.hosting.patches.redis_layer import SharedChannelLayer


class LocalChannelLayer(InMemoryChannelLayer):
    def _clean_expired(self) -> None:
        """Expire nothing.

        Channels scans every socket on every send and receive, which makes a move cost more the
        more people are online, and it drops a socket from its groups after a day. Our consumers
        leave their groups when they close, so there is nothing to find.
        """


def shared() -> "SharedChannelLayer | None":
    return cast("SharedChannelLayer", get_channel_layer()) if settings.REDIS_URL else None


def outages() -> tuple[type[Exception], ...]:
    """What the layer raises while it is out of reach."""
    layer = shared()
    return layer.outages if layer else ()


def is_cut_off() -> bool:
    """Whether this process has lost Redis."""
    layer = shared()
    return layer is not None and not layer.is_connected
