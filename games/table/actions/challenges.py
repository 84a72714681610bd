"""A match in which the challenger can move at once, and which waits for the others."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from accounts.models import User
from games.models import Match, Pace, State
from games.table.actions import lobby, rounds, seating
from games.table.events import Events
from games.table.records import Table, tables_of


@dataclass(frozen=True)
class Terms:
    length: int = 10
    pace: int = Pace.LIVE_90.value
    colour: str = ""  # the challenger's
    house_rules: str = ""

    @property
    def settings(self) -> dict[str, object]:
        return {"length": self.length, "pace": self.pace, "house_rules": self.house_rules}


DEFAULT_TERMS = Terms()


@transaction.atomic
def challenge(user: User, rivals: Sequence[User], terms: Terms = DEFAULT_TERMS) -> Match:
    seating.still_active([user, *rivals])  # locked, so that two taps at once make one match
    if match := already_sent(user, rivals, terms):
        return match
    for rival in rivals:
        lobby.require_welcome(user, rival)

    def set_up(table: Table) -> Events:
        lobby.remember_colour(user, terms.colour)
        events = seating.add(table, user, colour=terms.colour)
        for rival in rivals:
            events += seating.add(table, rival, invited_by=user)
        return events + seating.fill_with_bots(table) + rounds.begin_challenge(table)

    return lobby.new_table(set_up, **terms.settings).table.match


def already_sent(user: User, rivals: Sequence[User], terms: Terms) -> Match | None:
    """A challenge to just these people on just these terms, which the first has not answered."""
    unanswered = Match.objects.filter(seats__user=rivals[0], seats__invitation__by=user)
    alike = unanswered.filter(state=State.CHALLENGE, rematch_of=None, **terms.settings)
    for table in tables_of(alike):
        seat = table.seat_of(user)
        if seat and terms.colour in ("", seat.colour) and {*table.company} == {user, *rivals}:
            return table.match
    return None
