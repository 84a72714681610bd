"""Practice against bots that play like particular people."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import isolated
from games.bots import imitate
from games.history import habits
from games.models import Match, Script, Seat
from games.rules import Order
from games.seeded_random import seeded_random
from games.table.actions import lobby, rounds, seating
from games.table.actions.refusals import Refused
from games.table.events import Events, MatchCreated, any_of
from games.table.records import Table

SEATS = 4


def practise(user: User, people: Sequence[User]) -> Match:
    """A new match against these people's doubles, with bots in the seats that are left.

    It is refused if the first person has no double. Any other who has none is left out.
    """
    first, *further = people
    if not _is_allowed(user, first):
        raise Refused(_("%(name)s has forbidden their double.") % {"name": isolated(first.name)})
    learned = {person: _learn(user, person) for person in people}
    if not learned[first]:
        message = _("A double needs ten rounds of finished matches, and %(name)s has fewer.")
        raise Refused(message % {"name": isolated(first.name)})

    def set_up(table: Table) -> Events:
        events = seating.add(table, user)
        for person in [first, *filter(learned.get, further)]:
            events += seating.add(table, level=seating.STAND_IN)
            _cast(table, table.seats[-1], person, learned[person])
        while len(table.seats) < SEATS:
            events += seating.add(table, level=seating.STAND_IN)
        return events + rounds.begin(table)

    return lobby.new_table(set_up, kind=Match.Kind.PRACTICE).table.match


def listen(table: Table, events: Events) -> None:
    """The revenge of a practice match has the same doubles, with new cards."""
    if not any_of(events, MatchCreated):
        return
    old, player = table.match.rematch_of, table.host and table.host.user
    if not (old and old.kind == Match.Kind.PRACTICE and player):
        return
    doubles = {seat.colour: seat.double_of for seat in old.seats.select_related("double_of")}
    for seat in table.seats:
        if (person := doubles.get(seat.colour)) and (past := _learn(player, person)):
            _cast(table, seat, person, past)


def _is_allowed(user: User, person: User) -> bool:
    return person.is_active and (person.allows_double or person == user)


def _learn(user: User, person: User) -> list[list[Order]]:
    """The orders that the person's double learns from. Empty if too few, or if forbidden."""
    past = habits.own_orders(person, Seat.objects.results_for(user))
    is_enough = sum(map(len, past)) >= habits.ENOUGH_ROUNDS
    return past if is_enough and _is_allowed(user, person) else []


def _cast(table: Table, seat: Seat, person: User, past: list[list[Order]]) -> None:
    """Makes the seat that person's double, and stores its orders for every round.

    They can be chosen now, because they do not depend on how the others play.
    """
    rng = seeded_random(table.match.code, "double", seat.colour)
    orders: list[Order] = []
    for _round in range(table.match.length):
        orders.append(imitate(past, orders, rng))
    Script.objects.create(seat=seat, rounds=orders)
    seat.double_of = person
    seat.save(update_fields=["double_of"])
