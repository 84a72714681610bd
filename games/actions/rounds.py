"""Dealing a round, laying cards in it, and resolving it. For use under the match's lock."""

from collections.abc import Mapping, Sequence

from games.actions import clock
from games.models import Hand, Match, PlayedCard, Round, Seat
from games.records import Table
from games.rules import TRICKS


def begin(table: Table) -> None:
    match = table.match
    match.state = Match.State.PLAYING
    if match.round_number == 0:
        _deal(table)
    else:
        # Back from the lobby, where a revenge went for want of players. Locked hands stay.
        deal_to_newcomers(table)
    match.step += 1
    clock.start(table)


def deal_to_newcomers(table: Table) -> None:
    record = table.latest
    hands = [
        Hand(round=record.row, seat=seat) for seat in table.seats if seat.pk not in record.hands
    ]
    for hand in Hand.objects.bulk_create(hands):
        record.add_hand(hand)


def lay(table: Table, moves: Mapping[Seat, Sequence[int]], *, by_person: bool) -> None:
    """Store each seat's order or showdown pick."""
    record = table.latest
    rows = []
    for seat, cards in moves.items():
        hand = record.hands[seat.pk]
        by_stand_in = not by_person and not seat.is_bot
        for trick, value in enumerate(cards, start=record.row.tricks + 1):
            rows.append(PlayedCard(hand=hand, trick=trick, value=value, by_stand_in=by_stand_in))
            record.cards_of(seat).append(value)
            if by_stand_in:
                record.stand_ins.add((seat.pk, trick))
        if by_person:
            hand.draft = None
            if not record.showdown:
                hand.player_id = seat.user_id
            hand.save(update_fields=["draft", "player"])
    PlayedCard.objects.bulk_create(rows)


def resolve_if_complete(table: Table) -> None:
    match = table.match
    if not all(table.has_moved(seat) for seat in table.seats) or not table.seats:
        return
    record = table.latest
    record.row.tricks = max(record.row.tricks + 1, TRICKS)
    record.row.save(update_fields=["tricks"])
    if record.is_over and match.round_number < match.length:
        _deal(table)
    # The same whether a showdown, a new round or the end comes next: neither may give it away.
    match.step += 1
    clock.start(table)


def _deal(table: Table) -> None:
    table.match.round_number += 1
    table.add_round(Round.objects.create(match=table.match, number=table.match.round_number))
    deal_to_newcomers(table)
