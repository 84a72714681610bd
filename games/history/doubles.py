"""Practice against bots that play like particular people."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from games import chance
from games.actions import lobby, rounds, seating
from games.actions.refusals import Refused
from games.bots import imitate
from games.events import Events, MatchCreated, any_of
from games.history import habits
from games.models import Match, Script, Seat
from games.records import Table
from games.rules import Order

SEATS = 4


def practise(user: User, people: Sequence[User]) -> Match:
    """The first must have a double. The others' fill the table if they have one, and then bots."""
    first, *further = people
    if not _is_allowed(user, first):
        raise Refused(_("%(name)s has forbidden their double.") % {"name": first.name})
    learned = {person: _learn(user, person) for person in people}
    if not learned[first]:
        message = _("A double needs ten rounds of finished matches, and %(name)s has fewer.")
        raise Refused(message % {"name": first.name})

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
    """Empty if this user cannot have that person's double."""
    past = habits.own_orders(person, Seat.objects.results_for(user))
    is_enough = sum(map(len, past)) >= habits.ENOUGH_ROUNDS
    return past if is_enough and _is_allowed(user, person) else []


def _cast(table: Table, seat: Seat, person: User, past: list[list[Order]]) -> None:
    """A double's orders follow only from one another, so all can be settled now."""
    rng = chance.source(table.match.code, "double", seat.colour)
    orders: list[Order] = []
    for _round in range(table.match.length):
        orders.append(imitate(past, orders, rng))
    Script.objects.create(seat=seat, rounds=orders)
    seat.double_of = person
    seat.save(update_fields=["double_of"])
