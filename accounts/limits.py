"""Rate limits, counted in the database so that all processes share them.

A limit by address must leave room for a party of thirty behind one router.
"""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import IPv6Address, ip_address, ip_network

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import RateLimitCount

HOUR = timedelta(hours=1)
TEN_MINUTES = timedelta(minutes=10)


class LimitReached(Exception):
    def __init__(self, cause: object, wait: timedelta) -> None:
        self.seconds = math.ceil(wait.total_seconds())
        minutes = math.ceil(self.seconds / 60)
        n = minutes if minutes <= 60 else math.ceil(minutes / 60)
        if minutes <= 60:
            advice = ngettext("Try again in %(n)d minute.", "Try again in %(n)d minutes.", n)
        else:
            advice = ngettext("Try again in %(n)d hour.", "Try again in %(n)d hours.", n)
        super().__init__(f"{cause} {advice % {'n': n}}")


@dataclass(frozen=True)
class RateLimit:
    name: str
    most: int
    window: timedelta
    cause: object

    def check(self, who: object) -> None:
        """Raise LimitReached if they have no tries left."""
        key, ends = self._window(who)
        if RateLimitCount.objects.filter(key=key, count__gte=self.most).exists():
            raise LimitReached(self.cause, ends - timezone.now())

    def spend(self, who: object) -> None:
        """Use up one try, or raise LimitReached."""
        key, ends = self._window(who)
        with transaction.atomic():
            RateLimitCount.objects.bulk_create(
                [RateLimitCount(key=key, expires_at=ends)], ignore_conflicts=True
            )
            spent = RateLimitCount.objects.filter(key=key, count__lt=self.most).update(
                count=F("count") + 1
            )
        if not spent:
            raise LimitReached(self.cause, ends - timezone.now())

    def refund(self, who: object) -> None:
        """Give back a try that turned out to be honest."""
        key, _ends = self._window(who)
        RateLimitCount.objects.filter(key=key, count__gt=0).update(count=F("count") - 1)

    def _window(self, who: object) -> tuple[str, datetime]:
        length = self.window.total_seconds()
        ends = (timezone.now().timestamp() // length + 1) * length
        # Hashed, so that the table holds no address or name.
        key = salted_hmac(self.name, ascii((who, ends)), algorithm="sha256").hexdigest()
        return key, datetime.fromtimestamp(ends, UTC)


@dataclass(frozen=True)
class OneAtATime:
    name: str
    longest: timedelta  # after which it is free again, in case its process died
    cause: object

    def take(self, who: object) -> None:
        """Raise LimitReached if they are at it already."""
        key, now = self._key(who), timezone.now()
        RateLimitCount.objects.filter(key=key, expires_at__lte=now).delete()
        _row, is_free = RateLimitCount.objects.get_or_create(
            key=key, defaults={"expires_at": now + self.longest}
        )
        if not is_free:
            raise LimitReached(self.cause, timedelta(minutes=1))

    def is_taken(self, who: object) -> bool:
        held = RateLimitCount.objects.filter(key=self._key(who), expires_at__gt=timezone.now())
        return held.exists()

    def release(self, who: object) -> None:
        RateLimitCount.objects.filter(key=self._key(who)).delete()

    def _key(self, who: object) -> str:
        return salted_hmac(self.name, ascii(who), algorithm="sha256").hexdigest()


def address(request: HttpRequest) -> str:
    return caller(request.META.get("REMOTE_ADDR", ""))


def caller(peer: str) -> str:
    """Who is calling, as far as limits go."""
    try:
        found = ip_address(peer)
    except ValueError:
        return "unknown"
    if isinstance(found, IPv6Address):
        # One home has a whole /64 to itself.
        return str(found.ipv4_mapped or ip_network((int(found), 64), strict=False))
    return str(found)


_WRONG_PASSWORDS = _("There were too many wrong passwords.")
_MAILS = _("Too many mails were asked for.")

PASSWORDS_BY_ADDRESS = RateLimit("passwords", 200, TEN_MINUTES, _WRONG_PASSWORDS)
PASSWORDS_BY_ACCOUNT = RateLimit("password", 10, TEN_MINUTES, _WRONG_PASSWORDS)
SIGN_UPS = RateLimit("sign-ups", 100, HOUR, _("Too many accounts were made from your network."))
GUESTS = RateLimit("guests", 300, HOUR, _("Too many guests came from your network."))
MAILS_BY_ADDRESS = RateLimit("mails", 100, HOUR, _MAILS)
MAILS_BY_RECIPIENT = RateLimit("mail", 5, HOUR, _MAILS)
FROM_STRANGERS = RateLimit("strangers", 5, timedelta(days=1), _MAILS)
CONFIRMATIONS = RateLimit("confirmations", 10, timedelta(days=1), _MAILS)  # to one address
INVITATIONS = RateLimit("invitations", 60, HOUR, _("You have sent too many invitations."))
MATCHES_BY_ADDRESS = RateLimit("matches", 1500, HOUR, _("Your network started too many matches."))
MATCHES_BY_PLAYER = RateLimit("match", 120, HOUR, _("You have started too many matches."))
OPEN_SEATS = RateLimit("open seats", 20, TEN_MINUTES, _("You have changed tables too often."))
LISTINGS = RateLimit("listings", 60, HOUR, _("Your network has listed too many lobbies."))
DOWNLOADS = RateLimit("downloads", 60, HOUR, _("You have downloaded your matches very often."))
DOWNLOADING = OneAtATime(
    "downloading", timedelta(minutes=2), _("Another download of yours is still running.")
)
LINES = RateLimit("lines", 20, timedelta(minutes=1), _("You are writing very fast."))
NUDGES = OneAtATime("nudge", timedelta(days=1), _("You have nudged them already."))
CODES_MADE = RateLimit("codes made", 30, HOUR, _("You have asked for too many codes."))
TESTS = RateLimit("tests", 30, HOUR, _("You have sent too many tests."))
WRONG_SIGN_IN_CODES = RateLimit("sign-in", 30, TEN_MINUTES, _("There were too many wrong codes."))
PUSH_SUBSCRIPTIONS = RateLimit("push", 60, HOUR, _("You have switched notifications on too often."))
WRONG_CODES = RateLimit("codes", 300, TEN_MINUTES, _("Your network tried too many wrong codes."))
