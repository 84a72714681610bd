"""Whether the secret key is the one that the site has had, on which every guest's cookie rests."""

from contextlib import suppress

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import CommandError
from django.db import connection
from django.db.models import Model
from django.utils.crypto import salted_hmac

from accounts.models import User
from yooloo_site import environment
from yooloo_site.hosting.models import KeyFingerprint

SESSIONS_TRIED = 20


def require_the_sites() -> None:
    if is_the_sites(settings.SECRET_KEY):
        return
    file = settings.DATA_DIR / environment.KEY_FILE
    if not environment.text("YOOLOO_SECRET_KEY"):
        remedy = f"Put the earlier key in {file}: each backup has it, in manifest.json."
    elif file.is_file() and (kept := file.read_text().strip()) and is_the_sites(kept):
        remedy = f"Unset YOOLOO_SECRET_KEY, since the site's key is in {file}."
    else:
        remedy = "Set YOOLOO_SECRET_KEY to the earlier key: each backup has it, in manifest.json."
    raise CommandError(
        "The secret key is not the one that this site has had, so everyone would be signed out "
        f"and guests would lose their matches. {remedy} "
        "To go on with the new key all the same, run `serve` or `migrate` once with --new-key."
    )


def is_the_sites(key: str) -> bool:
    """Of a database at any release's schema. A site on which nobody has played takes any key."""
    if not (_has_table(User) and User.objects.exists()):
        return True
    if _has_table(KeyFingerprint) and (stored := KeyFingerprint.objects.first()):
        return stored.digest == _fingerprint(key)
    # Before its first fingerprint, a site's sessions show what they were signed with.
    latest = Session.objects.order_by("-expire_date").values_list("session_data", flat=True)
    sessions = list(latest[:SESSIONS_TRIED])
    return not sessions or any(_is_signed(session, key) for session in sessions)


def remember() -> None:
    digest = _fingerprint(settings.SECRET_KEY)
    if _has_table(KeyFingerprint) and not KeyFingerprint.objects.filter(digest=digest).exists():
        KeyFingerprint(pk=1, digest=digest).save()


def _fingerprint(key: str) -> str:
    return salted_hmac("fingerprint of the key", "", secret=key, algorithm="sha256").hexdigest()


def _is_signed(session: str, key: str) -> bool:
    with suppress(signing.BadSignature):
        signing.Signer(key=key, salt=SessionStore().key_salt).unsign(session)
        return True
    return False


def _has_table(model: type[Model]) -> bool:
    return model._meta.db_table in connection.introspection.table_names()
