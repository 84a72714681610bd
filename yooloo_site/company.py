"""Whether other processes serve the same database, and whether they can work together."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.utils.crypto import salted_hmac

from yooloo_site import locks

logger = logging.getLogger(__name__)


@contextmanager
def joined() -> Iterator[None]:
    """Count as one of the site's servers. Enter this while holding the SETTING_UP lock."""
    # Held by every server that has Redis and this secret key.
    team = "team-" + salted_hmac(__name__, "", algorithm="sha256").hexdigest()[:8]
    if locks.is_held(locks.SERVING) and not (settings.REDIS_URL and locks.is_held(team)):
        logger.warning(
            "Another process serves this database, and the two do not share Redis and a secret "
            "key. Players will see moves late or be signed out. Give every process the same "
            "REDIS_URL and YOOLOO_SECRET_KEY, or run only one."
        )
    with ExitStack() as held:
        held.enter_context(locks.shared(locks.SERVING))
        if settings.REDIS_URL:
            held.enter_context(locks.shared(team))
        yield
