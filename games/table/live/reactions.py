"""Reactions go from screen to screen. They are not stored and take no lock, so delay no move."""

from contextlib import suppress

from asgiref.sync import async_to_sync
from django.core.cache import cache
from django.utils.translation import gettext as _

from accounts.models import User
from games.table.actions import talk
from games.table.actions.refusals import Refused
from games.table.live import broadcast
from games.table.live.messages import React, Reacted
from games.table.projections.players import names_at
from games.table.projections.talk import place_of
from games.table.records import Table

MOST, WINDOW = 8, 10  # a person, in so many seconds, on each process


def pass_on(code: str, user: User, message: React) -> None:
    """For a socket and a form alike, so that both give the same permissions."""
    key = f"reactions:{user.pk}"
    cache.add(key, 0, WINDOW)
    with suppress(ValueError):  # the window has ended just now
        if cache.incr(key) > MOST:
            raise Refused(_("That is a lot of reactions. Wait a few seconds."))
    table = Table.load(code)
    talk.require_a_voice(table, user)
    name = names_at(table, table.company)[user]
    reacted = Reacted(message.reaction, place_of(table, user, message.at), user.pk, name)
    with suppress(TimeoutError):
        async_to_sync(broadcast.send)((broadcast.room(code), broadcast.news(reacted)))
