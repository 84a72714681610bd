"""Messages are written to a table and sent from there, so that no request waits for a carrier."""

import logging
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from accounts import addresses, devices, features, limits, links, site_words, tokens
from accounts.models import Carrier, Device, OutgoingMessage, User
from accounts.notifications import carriers, mail, push
from accounts.notifications.refusal import NotSent

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = 80  # attempts: about three days
# Longer than any one attempt can take, so that no other process sends the same message meanwhile.
LEASE = timedelta(minutes=5)
ABOUT_PLAY = ~Q(unsubscribe_url="") | Q(device__isnull=False)


def write(user: User, topic: str, template: str, context: dict[str, Any]) -> None:
    """Queue a mail about the user's account, which comes whether they want mail or not."""
    subject, body = _compose(user, template, context)
    OutgoingMessage.objects.create(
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
    until: datetime | None = None,
    is_urgent: bool = False,
) -> None:
    """Tell the user about play, once a topic, by every carrier that reaches them.

    A push waits for a phone that is off no longer than `until`. An urgent one wakes a dozing phone.
    """
    common = {"user": user, "topic": topic, "names": names, "due_at": due_at or timezone.now()}
    delivery = {"stale_at": until, "is_urgent": is_urgent}
    path, messages = links.for_reader(user, path), []
    if user.gets_play_mail:
        link = addresses.site_url() + reverse("unsubscribe", args=[tokens.for_unsubscribing(user)])
        subject, body = _compose(user, template, context | {"path": path, "unsubscribe": link})
        messages.append(
            OutgoingMessage(
                subject=subject, body=body, address=user.email, unsubscribe_url=link, **common
            )
        )
    messages += _pushes(user, template, context, path=path, **common, **delivery)
    for message in messages:
        message.subject = site_words.with_own_name(message.subject)
    OutgoingMessage.objects.bulk_create(messages, ignore_conflicts=True)


@transaction.atomic
def tell_owner(
    owner: User, carrier: Carrier.Name, topic: str, template: str, context: dict[str, Any]
) -> None:
    """About the site itself, by this one carrier. It leads to the desk."""
    path = links.for_reader(owner, reverse("desk"))
    if carrier == Carrier.Name.MAIL:
        write(owner, topic, template, context | {"path": path})
    else:
        fields = {"user": owner, "topic": topic, "path": path, "due_at": timezone.now()}
        OutgoingMessage.objects.bulk_create(_pushes(owner, template, context, **fields))


def _pushes(
    user: User, template: str, context: dict[str, Any], /, **fields: Any
) -> Iterator[OutgoingMessage]:
    # Locked, or one that signs out just now would fail the move that this message tells of.
    for device in _subscribed(user).select_for_update(no_key=True, of=["self"]):
        subject, body = _compose(user, template, context | {"is_push": True})
        yield OutgoingMessage(subject=subject, body=body, device=device, **fields)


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
    common = {"user": user, "site": addresses.site_url(), "site_name": site_words.name()}
    with translation.override(user.language):
        text = render_to_string(template, common | context)
    subject, _, body = text.strip().partition("\n")
    return subject, body.strip() + "\n"


def withdraw(user_id: int, topics: str, keep: Iterable[str] = ()) -> None:
    """Take back the unsent messages about play whose topic starts like this."""
    unsent = _unsent(user_id).filter(ABOUT_PLAY, topic__startswith=topics)
    unsent.exclude(topic__in=list(keep)).delete()


def reopen(users: QuerySet[User], topics: Iterable[str]) -> None:
    """Drop their messages on these topics, sent or not, so that each can be written again."""
    OutgoingMessage.objects.filter(user__in=users, topic__in=list(topics)).delete()


def withdraw_mail(user_id: int) -> None:
    """Take back all unsent mail about play, and no push."""
    _unsent(user_id).exclude(unsubscribe_url="").delete()


def cancel(user_id: int, kind: str) -> None:
    """Take back the unsent account mail of one kind, whose links no longer work."""
    _unsent(user_id).filter(topic__startswith=f"{kind}:").exclude(ABOUT_PLAY).delete()


def _unsent(user_id: int) -> QuerySet[OutgoingMessage]:
    return OutgoingMessage.objects.filter(user_id=user_id, due_at__isnull=False)


def deliver_mail() -> None:
    if settings.SENDS_MAIL:
        _deliver(OutgoingMessage.objects.filter(device=None), mail.send)


def deliver_pushes() -> None:
    _deliver(OutgoingMessage.objects.exclude(device=None).select_related("device"), push.send)


def _deliver(messages: QuerySet[OutgoingMessage], carry: Callable[[OutgoingMessage], None]) -> None:
    for message in messages.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")[:100]:
        row = OutgoingMessage.objects.filter(pk=message.pk)
        if not row.filter(due_at=message.due_at).update(due_at=timezone.now() + LEASE):
            continue
        failure, is_wanted = "", not _is_one_too_many(message)
        try:
            if is_wanted:
                carry(message)
        except NotSent as refusal:
            failure = str(refusal)
            carriers.note_refusal(message, refusal)
            if again_at := _next_attempt(message, refusal):
                logger.warning("Message %s is kept for another try. %s", message.pk, str(refusal))
                row.update(due_at=again_at, attempts=message.attempts + 1)
                continue
            logger.warning("Message %s is given up. %s", message.pk, str(refusal))
        # Only its topic is needed now. The text may hold names, or a link that resets a password.
        row.update(due_at=None, subject="", body="", names=None, failure=failure)
        if is_wanted and not failure:
            carriers.note_delivery(message)


def _next_attempt(message: OutgoingMessage, refusal: NotSent) -> datetime | None:
    if refusal.is_final or message.attempts >= GIVE_UP_AFTER:
        return None
    wait = min(FIRST_RETRY * 2 ** min(message.attempts, 10), LONGEST_RETRY)
    again_at = timezone.now() + max(wait, refusal.retry_after)
    return None if message.stale_at and message.stale_at < again_at else again_at


def _is_one_too_many(message: OutgoingMessage) -> bool:
    """Strangers share one limit for each mailbox and device, since anyone can be many guests.

    It is counted here, so that a message which is taken back in time costs nothing. The invitation
    or club that it tells of still shows on the site.
    """
    sender = message.names
    if sender is None or message.attempts or any(features.call("knows", message.user, sender)):
        return False
    try:
        limits.FROM_STRANGERS.spend((message.user_id, message.device_id))
    except limits.LimitReached:
        return True
    return False
