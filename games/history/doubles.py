"""Practice against bots that play like particular people."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import isolated
from games.bots.double import STUDIED
from games.history import habits
from games.models import Match, Script, Seat
from games.rules import Order
from games.table.actions import lobby, rounds, seating
from games.table.actions.challenges import Terms
from games.table.actions.refusals import Refused
from games.table.events import Events, MatchCreated, MatchFinished, MatchGivenUp, any_of
from games.table.projections import practice
from games.table.records import Table

SEATS = 4


def practise(user: User, people: Sequence[User], terms: Terms) -> tuple[Match, list[User]]:
    """A new match against these people's doubles, and those of them who have none.

    It is refused if the first person has none. Bots take the seats that are left.
    """
    first = people[0]
    if not practice.allows_double(first, user):
        raise Refused(_("%(name)s has forbidden their double.") % {"name": isolated(first.name)})
    learned = {person: _learn(user, person) for person in people}
    if not learned[first]:
        message = _("A double needs ten rounds of finished matches, and %(name)s has fewer.")
        raise Refused(message % {"name": isolated(first.name)})

    def set_up(table: Table) -> Events:
        events = seating.add(table, user, colour=terms.colour)
        for person in filter(learned.get, people):
            events += seating.add(table, level=seating.STAND_IN)
            _cast(table.seats[-1], person, learned[person])
        while len(table.seats) < SEATS:
            events += seating.add(table, level=seating.STAND_IN)
        return events + rounds.begin(table)

    match = lobby.new_table(set_up, kind=Match.Kind.PRACTICE, length=terms.length).table.match
    return match, [person for person in people if not learned[person]]


def listen(table: Table, events: Events) -> None:
    """Doubles forget at the end of a match, and learn anew for its revenge."""
    if not any_of(events, MatchCreated, MatchFinished, MatchGivenUp):
        return
    if table.match.kind != Match.Kind.PRACTICE:
        return
    if table.match.has_ended:
        Script.objects.filter(seat__in=table.seats).delete()
        return
    old, player = table.match.rematch_of, table.host and table.host.user
    if not (old and player):
        return
    doubles = {seat.colour: seat.double_of for seat in old.seats.select_related("double_of")}
    for seat in table.seats:
        if (person := doubles.get(seat.colour)) and (past := _learn(player, person)):
            _cast(seat, person, past)


def _learn(user: User, person: User) -> list[list[Order]]:
    """The orders that the person's double learns from. Empty if they have no double."""
    if not practice.has_double(person, user):
        return []
    return habits.own_orders(person, Seat.objects.results_for(user))


def _cast(seat: Seat, person: User, past: list[list[Order]]) -> None:
    """Makes the seat that person's double. It thinks like any bot, when a round needs it."""
    Script.objects.create(seat=seat, rounds=[], learned=past[-STUDIED:])
    seat.double_of = person
    seat.save(update_fields=["double_of"])
