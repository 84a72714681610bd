"""Mail is written to a table and sent from there, so that no request waits for a mail server."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from accounts import addresses, tokens
from accounts.models import Letter, User
from accounts.notifications import mail

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = 80  # attempts: about three days
# Longer than any one attempt can take, so that no other process sends the same letter meanwhile.
LEASE = timedelta(minutes=5)


def write(
    user: User,
    topic: str,
    template: str,
    context: dict[str, Any],
    *,
    due_at: datetime | None = None,
    unsubscribe_url: str = "",
) -> None:
    """Queue a letter in the user's language, unless they have had one on this topic.

    The template's first line is the subject.
    """
    context = {
        "user": user,
        "site": addresses.site_url(),
        "unsubscribe": unsubscribe_url,
        **context,
    }
    with translation.override(user.language):
        subject, _, body = render_to_string(template, context).strip().partition("\n")
    letter = Letter(
        user=user,
        topic=topic,
        address=user.email,
        subject=subject,
        body=body.strip() + "\n",
        unsubscribe_url=unsubscribe_url,
        due_at=due_at or timezone.now(),
    )
    Letter.objects.bulk_create([letter], ignore_conflicts=True)


def write_play_mail(
    user: User, topic: str, template: str, context: dict[str, Any], due_at: datetime | None = None
) -> None:
    """The same for mail about matches, which goes only to those who want it."""
    if user.gets_play_mail:
        link = addresses.site_url() + reverse("unsubscribe", args=[tokens.for_unsubscribing(user)])
        write(user, topic, template, context, due_at=due_at, unsubscribe_url=link)


def withdraw(user_id: int, topics: str = "", keep: Iterable[str] = ()) -> None:
    """Take back the unsent play mail whose topic starts like this."""
    play_mail = _unsent(user_id).filter(topic__startswith=topics).exclude(unsubscribe_url="")
    play_mail.exclude(topic__in=list(keep)).delete()


def cancel(user_id: int, kind: str) -> None:
    """Take back the unsent account mail of one kind, whose links no longer work."""
    _unsent(user_id).filter(topic__startswith=f"{kind}:", unsubscribe_url="").delete()


def readdress(user: User) -> None:
    """Let unsent play mail follow the user to their new address."""
    _unsent(user.pk).exclude(unsubscribe_url="").update(address=user.email)


def _unsent(user_id: int) -> QuerySet[Letter]:
    return Letter.objects.filter(user_id=user_id, due_at__isnull=False)


def deliver() -> None:
    """Send what is due."""
    if not settings.SENDS_MAIL:
        return
    for letter in Letter.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:100]:
        row = Letter.objects.filter(pk=letter.pk)
        if not row.filter(due_at=letter.due_at).update(due_at=timezone.now() + LEASE):
            continue
        try:
            mail.send(letter)
        except mail.NotSent as refusal:
            if letter.attempts < GIVE_UP_AFTER and not refusal.is_final:
                logger.warning("Letter %s is kept for another try. %s", letter.pk, str(refusal))
                wait = min(FIRST_RETRY * 2 ** min(letter.attempts, 10), LONGEST_RETRY)
                row.update(due_at=timezone.now() + wait, attempts=letter.attempts + 1)
                continue
            logger.warning("Letter %s is given up. %s", letter.pk, str(refusal))
        # The body may hold a link that resets a password.
        row.update(due_at=None, body="")
