"""A match in which the challenger can move at once, and which waits for the others."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from games.models import Match, Seat, State
from games.table.actions import lobby, rounds, seating
from games.table.events import Events
from games.table.records import Table


@transaction.atomic
def challenge(user: User, rivals: Sequence[User]) -> Match:
    """Pressing again leads to the same match, for as long as the first rival has not answered."""
    seating.still_active([user, *rivals])  # locked, so that two taps at once make one match
    unanswered = Seat.objects.filter(user=rivals[0], invitation__by=user)
    kept = unanswered.filter(match__state=State.CHALLENGE, match__seats__user=user)
    if seat := kept.select_related("match").first():
        return seat.match
    for rival in rivals:
        lobby.require_welcome(user, rival)

    def set_up(table: Table) -> Events:
        events = seating.add(table, user)
        for rival in rivals:
            events += seating.add(table, rival, invited_by=user)
        return events + seating.fill_with_bots(table) + rounds.begin_challenge(table)

    return lobby.new_table(set_up).table.match
