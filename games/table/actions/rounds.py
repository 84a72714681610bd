"""Dealing a round, laying cards in it, and resolving it. For use under the match's lock."""

from collections.abc import Mapping, Sequence

from games import site_time
from games.models import Hand, PlayedCard, Round, Seat, State
from games.models.seat import READY_FOR
from games.rules import TRICKS
from games.rules.clock import Waiting
from games.table.actions import clock, participations
from games.table.events import Events, HandLocked, LineUpSettled, SeatsChanged, TurnOpened
from games.table.records import HandRecord, RoundRecord, Table


def begin(table: Table) -> Events:
    """Deal the first round to a table that has gathered. Those who are at it expect the clock."""
    match = table.match
    clock.note_ready(seat for seat in table.people if seat in table.present or _is_fresh(seat))
    return _begin(table, State.CHALLENGE if match.is_challenge else State.FORMING)


def begin_challenge(table: Table) -> Events:
    """Deal the first round, so that the challenger can move before anyone has answered."""
    clock.put(table, Waiting())
    return _begin(table, State.CHALLENGE)


def _begin(table: Table, state: State) -> Events:
    table.match.move_to(State.PLAYING if table.match.is_solo else state)
    _deal(table)
    return [SeatsChanged(), TurnOpened()]


def _is_fresh(seat: Seat) -> bool:
    """Whether they sat down minutes ago. Their phone may have gone to sleep, but they have not."""
    return not seat.is_invited and site_time.now() - seat.joined_at <= READY_FOR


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


def resolve_if_complete(table: Table, so_far: Events) -> Events:
    match = table.match
    if table.is_short or not all(table.has_moved(seat) for seat in table.seats):
        return []
    events: Events = []
    if match.is_forming:
        match.move_to(State.PLAYING)
        participations.begin(table, table.people, first_round=1)
        events.append(LineUpSettled())
    participations.note_cut_short(table, so_far)
    record = table.latest
    record.tricks = max(record.tricks + 1, TRICKS)
    Round.objects.filter(pk=record.id).update(tricks=record.tricks)
    if record.is_over and match.round_number < match.length:
        _deal(table)
    # The same whether a showdown, a new round or the end comes next: neither may give it away.
    return events + clock.open_turn(table)


def _deal(table: Table) -> None:
    match = table.match
    match.round_number += 1
    match.save(update_fields=["round_number"])
    row = Round.objects.create(match=match, number=match.round_number)
    table.rounds[row.number] = RoundRecord(row.pk, row.number, 0, match, table.seats)
    deal_to_newcomers(table)
