"""Codes that let someone in: on a second device, or after a forgotten password."""

import re
import unicodedata
from datetime import timedelta
from hashlib import sha256

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts.models import Code, User

# No two characters that look alike in print or handwriting, and no vowels to spell words with.
ALPHABET = "CDFHJKMNPRTVWXY3479"
GROUP = 4
# Its characters, of which each is worth over four bits, and how long it lasts.
TERMS = {
    Code.Kind.DEVICE: (12, timedelta(minutes=10)),
    Code.Kind.RECOVERY: (24, None),
    Code.Kind.RESET: (24, timedelta(days=3)),
}


def issue(user: User, kind: Code.Kind) -> str:
    """It replaces the user's last one of its kind."""
    length, lifetime = TERMS[kind]
    text = get_random_string(length, ALPHABET)
    terms = {"digest": _digest(text), "expires_at": lifetime and timezone.now() + lifetime}
    Code.objects.update_or_create(user=user, kind=kind, defaults=terms)
    return "-".join(text[start : start + GROUP] for start in range(0, length, GROUP))


def holder(typed: str, *kinds: Code.Kind) -> User | None:
    code = _valid(typed, kinds).select_related("user").first()
    return code.user if code else None


def use_up(typed: str, *kinds: Code.Kind) -> bool:
    """Of two who send it at once, only one is told True."""
    deleted, _by_model = _valid(typed, kinds).delete()
    return bool(deleted)


def _valid(typed: str, kinds: tuple[Code.Kind, ...]) -> QuerySet[Code]:
    in_time = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
    codes = Code.objects.filter(in_time, digest=_digest(typed), kind__in=kinds)
    return codes.filter(user__in=User.objects.able_to_sign_in())


def mistake_in(typed: str, kind: Code.Kind) -> str:
    """Why this can be no code of that kind at all. Empty if it could be one."""
    text, length = _read(typed), TERMS[kind][0]
    if stray := next((char for char in text if char not in ALPHABET), ""):
        return _("No code has the character “%(stray)s”. Check it again.") % {"stray": stray}
    if len(text) == length:
        return ""
    if len(text) == TERMS[Code.Kind.RECOVERY][0]:
        return _("That is as long as a recovery code. Those go under “Forgot your password?”.")
    advice = _("The code has %(length)d characters, but this has %(found)d. Check it again.")
    return advice % {"length": length, "found": len(text)}


def _read(typed: str) -> str:
    """In any case, with gaps, or in a link that a sentence has stuck something to."""
    text = unicodedata.normalize("NFKC", typed)
    if link := re.search(r"/(?:code|recover)/([\w-]+)", text, re.IGNORECASE):
        text = link[1]
    return "".join(filter(str.isalnum, text.upper()))


def _digest(typed: str) -> str:
    """No salt: it is too long to be guessed."""
    return sha256(_read(typed).encode()).hexdigest()
