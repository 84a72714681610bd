"""Reminding someone that the table waits for them."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils.functional import lazystr
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from accounts.notifications import outbox
from games import site_time
from games.table.actions.refusals import Refused, own_seat, seat_numbered
from games.table.records import Table, waits

WORTH_SHOWING = timedelta(days=1)  # after which they can be nudged again


@transaction.atomic
def nudge(table: Table, user: User, seat_id: int) -> None:
    seat, other = own_seat(table, user), seat_numbered(table, seat_id)
    if other not in waits.awaited_by(table, seat) or other.user is None:
        raise Refused(_("You are not waiting for that player."))
    if not outbox.reaches(other.user):
        raise Refused(_("They get no mail or notification. Send them the link instead."))
    if limits.NUDGES.is_taken((user.pk, other.user_id)):
        raise Refused(_("You can nudge someone once a day."))
    limits.NUDGES.take((user.pk, other.user_id))
    if not other.user.refuses.filter(pk=user.pk).exists():
        topic, path = f"nudge:{secrets.token_hex(8)}", table.match.get_absolute_url()
        context = {"sender": lazystr(user)}
        until = site_time.now() + WORTH_SHOWING
        outbox.notify(
            other.user,
            topic,
            "mail/nudge.txt",
            context,
            path=path,
            names=user,
            until=until,
            is_urgent=True,
        )
