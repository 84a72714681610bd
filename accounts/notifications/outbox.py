"""Letters are written to a table and sent from there, so that no request waits for a carrier."""

import logging
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from accounts import addresses, devices, links, tokens
from accounts.models import Device, Letter, User
from accounts.notifications import mail, push
from accounts.notifications.refusal import NotSent

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = 80  # attempts: about three days
# Longer than any one attempt can take, so that no other process sends the same letter meanwhile.
LEASE = timedelta(minutes=5)
ABOUT_PLAY = ~Q(unsubscribe_url="") | Q(device__isnull=False)


def write(user: User, topic: str, template: str, context: dict[str, Any]) -> None:
    """Queue a mail about the user's account, which comes whether they want mail or not."""
    subject, body = _compose(user, template, context)
    Letter.objects.create(
        user=user,
        topic=topic,
        address=user.email,
        subject=subject,
        body=body,
        due_at=timezone.now(),
    )


@transaction.atomic
def notify(
    user: User,
    topic: str,
    template: str,
    context: dict[str, Any],
    *,
    path: str,
    due_at: datetime | None = None,
    names: User | None = None,
) -> None:
    """Tell the user about play, once a topic, by every carrier that reaches them."""
    common = {"user": user, "topic": topic, "names": names, "due_at": due_at or timezone.now()}
    path, letters = links.for_reader(user, path), []
    if user.gets_play_mail:
        link = addresses.site_url() + reverse("unsubscribe", args=[tokens.for_unsubscribing(user)])
        subject, body = _compose(user, template, context | {"path": path, "unsubscribe": link})
        letters.append(
            Letter(subject=subject, body=body, address=user.email, unsubscribe_url=link, **common)
        )
    # Locked, or one that signs out just now would fail the move that this letter tells of.
    for device in _subscribed(user).select_for_update(no_key=True, of=["self"]):
        subject, body = _compose(user, template, context | {"is_push": True})
        letters.append(Letter(subject=subject, body=body, device=device, path=path, **common))
    Letter.objects.bulk_create(letters, ignore_conflicts=True)


def reaches(user: User) -> bool:
    return user.gets_play_mail or _subscribed(user).exists()


def reachable(user_ids: list[int]) -> QuerySet[User]:
    """Those among them who asked for pushes or mail. It saves asking `reaches` of each."""
    asked = Q(devices__push_endpoint__gt="")
    if settings.SENDS_MAIL:
        asked |= Q(email_confirmed=True, wants_mail=True)
    return User.objects.filter(asked, pk__in=user_ids).distinct().order_by("pk")


def _subscribed(user: User) -> QuerySet[Device]:
    return devices.of(user).exclude(push_endpoint="")


def _compose(user: User, template: str, context: dict[str, Any]) -> tuple[str, str]:
    """In the user's language. The template's first line is the subject."""
    with translation.override(user.language):
        text = render_to_string(template, {"user": user, "site": addresses.site_url(), **context})
    subject, _, body = text.strip().partition("\n")
    return subject, body.strip() + "\n"


def withdraw(user_id: int, topics: str, keep: Iterable[str] = ()) -> None:
    """Take back the unsent letters about play whose topic starts like this."""
    unsent = _unsent(user_id).filter(ABOUT_PLAY, topic__startswith=topics)
    unsent.exclude(topic__in=list(keep)).delete()


def withdraw_mail(user_id: int) -> None:
    """Take back all unsent mail about play, and no push."""
    _unsent(user_id).exclude(unsubscribe_url="").delete()


def cancel(user_id: int, kind: str) -> None:
    """Take back the unsent account mail of one kind, whose links no longer work."""
    _unsent(user_id).filter(topic__startswith=f"{kind}:").exclude(ABOUT_PLAY).delete()


def _unsent(user_id: int) -> QuerySet[Letter]:
    return Letter.objects.filter(user_id=user_id, due_at__isnull=False)


def deliver_mail() -> None:
    if settings.SENDS_MAIL:
        _deliver(Letter.objects.filter(device=None), mail.send)


def deliver_pushes() -> None:
    _deliver(Letter.objects.exclude(device=None).select_related("device"), push.send)


def _deliver(letters: QuerySet[Letter], carry: Callable[[Letter], None]) -> None:
    for letter in letters.filter(due_at__lte=timezone.now()).order_by("due_at")[:100]:
        row = Letter.objects.filter(pk=letter.pk)
        if not row.filter(due_at=letter.due_at).update(due_at=timezone.now() + LEASE):
            continue
        try:
            carry(letter)
        except NotSent as refusal:
            if letter.attempts < GIVE_UP_AFTER and not refusal.is_final:
                logger.warning("Letter %s is kept for another try. %s", letter.pk, str(refusal))
                wait = min(FIRST_RETRY * 2 ** min(letter.attempts, 10), LONGEST_RETRY)
                row.update(due_at=timezone.now() + wait, attempts=letter.attempts + 1)
                continue
            logger.warning("Letter %s is given up. %s", letter.pk, str(refusal))
        # Only its topic is needed now. The text may hold names, or a link that resets a password.
        row.update(due_at=None, subject="", body="", names=None)
