"""Table talk. It changes no screen's version: pages fetch the lines by themselves."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from games.models import ChatMessage, Match
from games.table.actions.dispatch import dispatch
from games.table.actions.refusals import NotAllowed, Refused, require_not_silenced
from games.table.events import LineSaid
from games.table.records import Table

MOST_LINES = 2000  # a match
MOST_MUTED = 500


def require_a_voice(table: Table, user: User) -> None:
    if not table.is_in_company(user):
        raise NotAllowed(_("Only the players and the bench can talk here."))
    if not table.match.talk:
        raise Refused(_("The host has switched talk off."))
    # As the table has just read them, since a socket's user is as old as the socket.
    require_not_silenced(next(person for person in table.company if person == user))


def say(table: Table, user: User, text: str, place: int) -> None:
    require_a_voice(table, user)
    limits.LINES.spend(user.pk)
    with transaction.atomic():
        room = Match.objects.filter(pk=table.match.pk, lines_said__lt=MOST_LINES)
        if not room.update(lines_said=F("lines_said") + 1):
            message = _("This table has said all that it can: %(most)d lines.")
            raise Refused(message % {"most": MOST_LINES})
        table.match.lines.create(author=user, text=text, place=place)
        dispatch(table, [LineSaid(table.match.code)])


@transaction.atomic
def set_removed(line: ChatMessage, *, is_removed: bool) -> bool:
    """For the site's owner. False if it was so already."""
    stored = ChatMessage.objects.filter(pk=line.pk, is_removed=not is_removed)
    if not stored.update(is_removed=is_removed):
        return False
    # Pages fetch the lines when this count moves, even those without a socket.
    Match.objects.filter(pk=line.match_id).update(lines_said=F("lines_said") + 1)
    dispatch(Table.load(line.match.code), [LineSaid(line.match.code)])
    return True


def read_strangers(user: User, *, on: bool) -> None:
    """At every table, like muting."""
    user.reads_strangers = on
    user.save(update_fields=["reads_strangers"])


def mute(table: Table, user: User, other_id: int, *, on: bool) -> None:
    """At every table, until the user changes their mind."""
    if other_id == user.pk or other_id not in [person.pk for person in table.voices]:
        raise Refused(_("That person is not at this table."))
    if on:
        add_muted(user, other_id)
    else:
        user.mutes.remove(other_id)


def add_muted(user: User, other_id: int) -> None:
    if user.mutes.exclude(pk=other_id).count() >= MOST_MUTED:
        raise Refused(_("You cannot mute more than %(most)d people.") % {"most": MOST_MUTED})
    user.mutes.add(other_id)
