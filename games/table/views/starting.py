"""What every page that starts a match asks first."""

from django.conf import settings
from django.http import HttpRequest

from accounts import limits
from accounts.guests import current_user, user_or_new_guest
from accounts.models import User
from games.models import Level


def remembered_level(request: HttpRequest) -> str:
    level = request.COOKIES.get("level", "")
    return level if level in Level.values else Level.NORMAL.value


def may_host(request: HttpRequest) -> bool:
    user = current_user(request)
    return settings.GUEST_HOSTING or (user is not None and user.is_member)


def may_meet_strangers(user: User | None) -> bool:
    """A site that is private in any way shows its open tables to members only."""
    is_public = settings.OPEN_SIGN_UP and settings.GUEST_HOSTING
    return settings.OPEN_TABLES and (is_public or (user is not None and user.is_member))


def starter(request: HttpRequest, nickname: str = "") -> User:
    """Who is starting a match, which counts against their limits."""
    limits.MATCHES_BY_ADDRESS.spend(limits.address(request))
    user = user_or_new_guest(request, nickname)
    limits.MATCHES_BY_PLAYER.spend(user.pk)
    return user
