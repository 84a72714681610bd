"""How far a seat has turned its cards over."""

from games.events import CursorMoved, Events, LastTrickTurned
from games.models import Hand, Seat
from games.records import Table
from games.rules import TRICKS


def skip_ahead(table: Table, seat: Seat) -> Events:
    if not table.match.has_begun:
        return []
    latest = table.match.round_number
    played = latest if table.latest.tricks else latest - 1
    return move_to(table, seat, played, TRICKS) if played >= seat.round_number else []


def move_to(table: Table, seat: Seat, round_number: int, trick: int) -> Events:
    """A cursor only ever moves forward, so its reports may come twice and in any order."""
    hand = table.round(round_number).hands[seat.pk]
    if round_number == seat.round_number and trick <= hand.revealed:
        return []
    if trick > hand.revealed:
        hand.revealed = trick
        Hand.objects.filter(pk=hand.id, revealed__lt=trick).update(revealed=trick)
    if round_number > seat.round_number:
        seat.round_number = round_number
        behind = Seat.objects.filter(pk=seat.pk, round_number__lt=round_number)
        behind.update(round_number=round_number)
    events: Events = [CursorMoved(table.match.code, seat.user_id, round_number, trick)]
    if (round_number, trick) == (table.match.length, TRICKS):
        events.append(LastTrickTurned())
    return events
