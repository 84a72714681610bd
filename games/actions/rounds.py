"""Dealing a round, laying cards in it, and resolving it. For use under the match's lock."""

from collections.abc import Mapping, Sequence

from games.actions import clock
from games.events import Events, HandLocked, SeatsChanged
from games.models import Hand, Match, PlayedCard, Round, Seat
from games.records import HandRecord, RoundRecord, Table
from games.rules import TRICKS


def begin(table: Table) -> Events:
    match = table.match
    match.state = Match.State.PLAYING
    match.save(update_fields=["state"])
    if match.round_number == 0:
        _deal(table)
    else:
        # Release 1.0.0 sent a revenge back to the lobby for want of players. Locked hands stay.
        deal_to_newcomers(table)
    return [SeatsChanged(), *clock.open_turn(table)]


def deal_to_newcomers(table: Table) -> None:
    record = table.latest
    newcomers = [seat for seat in table.seats if seat.pk not in record.hands]
    for hand in Hand.objects.bulk_create(Hand(round_id=record.id, seat=s) for s in newcomers):
        record.hands[hand.seat_id] = HandRecord(hand.pk)


def lay(table: Table, moves: Mapping[Seat, Sequence[int]], *, by_person: bool) -> Events:
    """Store each seat's order or showdown pick."""
    record = table.latest
    rows = []
    for seat, cards in moves.items():
        hand = record.hands[seat.pk]
        by_stand_in = not by_person and not seat.is_bot
        for trick, value in enumerate(cards, start=record.tricks + 1):
            rows.append(
                PlayedCard(hand_id=hand.id, trick=trick, value=value, by_stand_in=by_stand_in)
            )
            hand.cards.append(value)
            if by_stand_in:
                hand.stand_in_tricks.add(trick)
        if by_person:
            hand.draft = None
            if not record.showdown:
                hand.player_id = seat.user_id
            Hand.objects.filter(pk=hand.id).update(draft=None, player_id=hand.player_id)
    PlayedCard.objects.bulk_create(rows)
    return [HandLocked(seat) for seat in moves]


def resolve_if_complete(table: Table) -> Events:
    match = table.match
    if table.is_short or not all(table.has_moved(seat) for seat in table.seats):
        return []
    record = table.latest
    record.tricks = max(record.tricks + 1, TRICKS)
    Round.objects.filter(pk=record.id).update(tricks=record.tricks)
    if record.is_over and match.round_number < match.length:
        _deal(table)
    # The same whether a showdown, a new round or the end comes next: neither may give it away.
    return clock.open_turn(table)


def _deal(table: Table) -> None:
    match = table.match
    match.round_number += 1
    match.save(update_fields=["round_number"])
    row = Round.objects.create(match=match, number=match.round_number)
    table.rounds[row.number] = RoundRecord(row.pk, row.number, 0, match.rules_version, table.seats)
    deal_to_newcomers(table)
