"""All that the site holds about someone: downloading it, merging it and erasing it.

Merging and erasing visit every match and club of theirs. One transaction would hold all those
locks at once, and in no safe order. So the intention is stored first, as an `AccountJob`, and
`finish_due_jobs` completes whatever a request could not.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import devices, features, notices
from accounts.models import AccountJob, FormerGuest, User

logger = logging.getLogger(__name__)

# Called when the job is stored, and so certain to be finished.
Callback = Callable[[], None] | None

HEAD_START = timedelta(seconds=20)  # of the request that stored a job
LONGEST_RETRY = timedelta(hours=1)
ACCOUNT_FIELDS = (
    "name",
    "kind",
    "face",
    "favourite_colour",
    "email",
    "email_confirmed",
    "email_confirmed_at",
    "pending_email",
    "wants_mail",
    "language",
    "on_leaderboard",
    "allows_double",
    "reads_strangers",
    "hints_seen",
    "silenced_until",
    "suspended_for",
    "owners_notices",
    "date_joined",
    "last_login",
)


def download(user: User) -> dict[str, Any]:
    """The format is in docs/exports.md. Features add keys, at the top or to "account"."""
    account = {name: getattr(user, name) for name in ACCOUNT_FIELDS}
    data = {
        "account": account,
        "devices": [
            {"name": str(each), "seen_at": each.seen_at, "gets_pushes": bool(each.push_endpoint)}
            for each in devices.of(user)
        ],
        "codes": list(user.codes.values("kind", "expires_at")),
        "former_guests": list(user.former_guests.values("created_at")),
        "reset_names": list(user.reset_names.values_list("key", flat=True)),
        "former_names": list(user.former_names.values("name", "changed_at")),
        "refuses": [person.name for person in user.refuses.all()],
        "mutes": [person.name for person in user.mutes.all()],
    }
    for part in features.call("download", user):
        account |= part.pop("account", {})
        data |= part
    return data


def merge(guest: User, into: User, once_stored: Callback = None) -> list[str]:
    """Give all that a guest has to whoever they signed in as. Returns what they should be told."""
    told = _attempt(_plan(guest, AccountJob.Kind.MERGE, into), once_stored)
    if told is None:
        return [_("Some of your matches as a guest have not moved yet. They will follow.")]
    return told


def deactivate(user: User, once_stored: Callback = None) -> None:
    with deactivating(user, once_stored):
        pass


@contextmanager
def deactivating(user: User, once_stored: Callback = None) -> Iterator[None]:
    """What the block writes is stored together with the deactivation, or not at all."""
    # Closed first, so that they cannot sit down again in between.
    with transaction.atomic():
        yield
        user.is_active = False
        user.save(update_fields=["is_active"])
        job = _plan(user, AccountJob.Kind.CLOSE)
    _attempt(job, once_stored)


def reactivate(user: User) -> None:
    if not user.is_suspended:
        user.sign_out_everywhere()  # what ended with the deactivation stays ended
    user.is_active, user.suspended_for = True, ""
    user.save(update_fields=["is_active", "suspended_for"])


def delete(user: User, once_stored: Callback = None) -> None:
    with transaction.atomic():
        user.anonymise()
        job = _plan(user, AccountJob.Kind.CLOSE)
    _attempt(job, once_stored)


def finish_due_jobs() -> None:
    """Any number of processes may run this at once."""
    due = AccountJob.objects.filter(due_at__lte=timezone.now())
    for job in due.order_by("due_at", "pk")[:100]:
        now = timezone.now()
        retry_at = now + min(max(now - job.created_at, HEAD_START), LONGEST_RETRY)
        if AccountJob.objects.filter(pk=job.pk, due_at=job.due_at).update(due_at=retry_at):
            _attempt(job)


def _plan(user: User, kind: AccountJob.Kind, into: User | None = None) -> AccountJob:
    return user.jobs.create(kind=kind, into=into, due_at=timezone.now() + HEAD_START)


def _attempt(job: AccountJob, once_stored: Callback = None) -> list[str] | None:
    """What the player should be told, or None if the job failed and is left for later."""
    if once_stored:
        once_stored()
    try:
        people = User.objects.in_bulk(filter(None, [job.user_id, job.into_id]))
        user, into, told = people.get(job.user_id), people.get(job.into_id), []
        if user and job.kind == AccountJob.Kind.CLOSE:
            _close(user)
        elif user and user.is_guest and into and into.is_active:
            told = _merge(user, into)
        AccountJob.objects.filter(pk=job.pk).delete()
    except OperationalError:
        raise  # the database's trouble, not this job's
    except Exception:
        # One broken match must not keep anyone from signing in, or from leaving.
        logger.exception("Account job %s failed, and will be tried again", job.pk)
        return None
    return told


def _close(user: User) -> None:
    if user.kind == User.Kind.DELETED:
        features.call("erase", user)
    if not user.is_active:  # or the owner has let them back in meanwhile
        features.call("withdraw", user)


def _merge(guest: User, into: User) -> list[str]:
    told = [text for texts in features.call("merge", guest, into) for text in texts or ()]
    with transaction.atomic():
        # Locked, so that a deletion either comes before this check or finds all that has moved.
        into = User.objects.select_for_update(no_key=True).get(pk=into.pk)
        if not into.is_active:
            _plan(into, AccountJob.Kind.CLOSE)
            return told
        into.hints_seen = sorted({*into.hints_seen, *guest.hints_seen})
        into.favourite_colour = into.favourite_colour or guest.favourite_colour
        into.allows_double &= guest.allows_double
        into.save(update_fields=["hints_seen", "favourite_colour", "allows_double"])
        for relation in ("refuses", "refused_by", "mutes", "muted_by"):
            getattr(into, relation).add(*getattr(guest, relation).exclude(pk=into.pk))
        guest.named_in_messages.update(names=into)
        guest.incoming_merges.exclude(user=into).update(into=into)
        guest.former_guests.update(successor=into)
        FormerGuest.objects.update_or_create(cookie=guest.username, defaults={"successor": into})
        notices.tell(guest.devices.all(), notices.Kind.MOVED, into.name)
        # They stay if they keep a seat at a table where the account has one too.
        User.objects.unattached_guests().filter(pk=guest.pk).delete()
    return told
