"""The channel layer of a site that runs in one process."""

from channels.layers import InMemoryChannelLayer


class LocalChannelLayer(InMemoryChannelLayer):
    def _clean_expired(self) -> None:
        """Expire nothing.

        Channels scans every socket on every send and receive, which makes a move cost more the
        more people are online, and it drops a socket from its groups after a day. Our consumers
        leave their groups when they close, so there is nothing to find.
        """
