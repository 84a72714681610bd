"""Keeps the record of who played which rounds. For use under the match's lock."""

from games.models import Participation, Seat
from games.rules import totals
from games.rules.fair_play import Part, Totals
from games.table.events import Events, HandLocked
from games.table.records import Table


def begin(table: Table, seats: list[Seat], first_round: int) -> None:
    Participation.objects.bulk_create(
        Participation(
            match=table.match,
            seat=seat,
            user=seat.user,
            as_member=seat.user.is_member,
            first_round=first_round,
        )
        for seat in seats
        if seat.user
    )


def end(table: Table, seat: Seat, ending: Participation.Ending) -> None:
    seat.participations.filter(ending="").update(ending=ending, last_round=table.rounds_resolved)


def standing(table: Table) -> Totals:
    """A seat that has changed hands keeps its points, or a stranger could drag it to last place."""
    records = table.rounds_up_to(table.match.round_number)
    points = totals([record.result for record in records], len(table.seats))

    def is_deserted(seat: Seat) -> bool:
        has_changed_hands = any(each.hands[seat.pk].inherited is not None for each in records)
        return seat.status == Seat.Status.LEFT and not has_changed_hands

    return tuple(None if is_deserted(s) else n for s, n in zip(table.seats, points, strict=True))


def has_a_removal(table: Table) -> bool:
    return table.match.participations.filter(when_removed__isnull=False).exists()


def note_removal(table: Table, seat: Seat, by: Seat) -> None:
    """Keep the totals as they stand, which bound what the match can count as for both."""
    stood = standing(table)
    seat.participations.filter(ending="", when_removed__isnull=True).update(when_removed=stood)
    note_remover(table, by)


def note_remover(table: Table, by: Seat) -> None:
    if remover := by.participations.last():
        remover.when_removing.append(standing(table))
        remover.save(update_fields=["when_removing"])


def note_cut_short(table: Table, events: Events) -> None:
    """A stand-in's first move for someone who was denied their time counts as their removal."""
    for seat in [event.seat for event in events if isinstance(event, HandLocked)]:
        if by := next((each for each in table.seats if each.colour == seat.cut_short_by), None):
            note_removal(table, seat, by)
            seat.cut_short_by = ""
            seat.save(update_fields=["cut_short_by"])


def parts(table: Table) -> dict[int, Part]:
    """By user id. If two guests have turned out to be one person, their first part counts."""
    index = {seat.pk: number for number, seat in enumerate(table.seats)}
    return {
        row.user_id: Part(
            seat=index[row.seat_id],
            first_round=row.first_round,
            as_member=row.as_member and row.user.is_member,  # not if the account is deleted
            has_left=row.ending == Participation.Ending.LEFT,
            when_removed=row.when_removed and tuple(row.when_removed),
            when_removing=tuple(map(tuple, row.when_removing)),
        )
        for row in table.match.participations.select_related("user").order_by("-pk")
    }
