"""Noting whether mail and pushes get out, where every process and the site's owner can see it."""

import logging

from django.db.models import Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Carrier, OutgoingMessage
from accounts.notifications import mail
from accounts.notifications.refusal import NotSent

logger = logging.getLogger(__name__)

MENDED = {"failing_since": None, "failed_at": None, "cause": "", "reason": ""}
AT_CONNECTING = (Carrier.Cause.UNREACHABLE, Carrier.Cause.SIGN_IN)


def state_of(name: Carrier.Name) -> Carrier:
    return Carrier.objects.filter(name=name).first() or Carrier(name=name)


def note_delivery(message: OutgoingMessage) -> None:
    _store(_name_for(message), worked_at=timezone.now(), **MENDED)


def note_refusal(message: OutgoingMessage, refusal: NotSent) -> None:
    """Unless the fault lies with this one message, or with its recipient."""
    name = _name_for(message)
    worked_at = state_of(name).worked_at
    was_overtaken = message.attempts and worked_at and worked_at >= message.created_at
    if not (refusal.is_final or was_overtaken):
        _note_failure(name, refusal)


def try_the_mail_server() -> None:
    """Sign in and send nothing, so that a wrong setting is found before a player waits for mail."""
    try:
        mail.knock()
    except NotSent as refusal:
        logger.warning("The mail server cannot be used, so check EMAIL_URL. %s", str(refusal))
        _note_failure(Carrier.Name.MAIL, refusal)
    else:
        # Whether it takes a message that it has refused before, only a message can show.
        Carrier.objects.filter(name=Carrier.Name.MAIL, cause__in=AT_CONNECTING).update(**MENDED)
        Carrier.objects.get_or_create(name=Carrier.Name.MAIL)


def _note_failure(name: Carrier.Name, refusal: NotSent) -> None:
    now = timezone.now()
    since = Coalesce("failing_since", Value(now))
    _store(name, failing_since=since, failed_at=now, cause=refusal.cause, reason=str(refusal))


def _store(name: Carrier.Name, **fields: object) -> None:
    row = Carrier.objects.filter(name=name)
    if not row.update(**fields):
        Carrier.objects.get_or_create(name=name)
        row.update(**fields)


def _name_for(message: OutgoingMessage) -> Carrier.Name:
    return Carrier.Name.PUSH if message.device_id else Carrier.Name.MAIL
