"""What surrounds every page."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts import addresses
from accounts.guests import current_user
from games.table.projections.inbox import matches_needing


def frame(request: HttpRequest) -> dict[str, Any]:
    """A context processor. What costs anything is lazy, since most partials show none of it."""

    def needs_you() -> list[int]:
        user = current_user(request)
        return matches_needing(user) if user else []

    return {
        "needs_you": SimpleLazyObject(needs_you),
        "origin": SimpleLazyObject(lambda: addresses.shared_url(request, "/").rstrip("/")),
        "zone": request.COOKIES.get("zone", "")[:60],
        "sends_mail": settings.SENDS_MAIL,
        "open_sign_up": settings.OPEN_SIGN_UP,
    }
