"""The matches that are not over for someone yet."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F

from accounts.models import User
from games.models import Invitation, Match, PlayedCard, Round, Seat
from games.table.projections.players import Player, players
from games.table.records import Table, tables_of

NEEDS_YOU = (Seat.Todo.MOVE, Seat.Todo.ANSWER)
MOST = 30  # of each kind


@dataclass(frozen=True)
class Entry:
    match: Match
    seat: Seat
    others: list[Player]
    inviter: User | None
    done: list[Player]
    deadline: datetime | None


@dataclass(frozen=True)
class Section:
    entries: list[Entry]
    count: int

    @property
    def more(self) -> int:
        return self.count - len(self.entries)


def matches_needing(user: User) -> list[int]:
    """The ids of the matches that wait for this user. Every screen counts them."""
    return list(Seat.objects.filter(user=user, todo__in=NEEDS_YOU).values_list("match", flat=True))


def most_urgent(match_ids: list[int]) -> Match | None:
    by_urgency = (F("deadline").asc(nulls_last=True), "-moved_at")
    return (
        Match.objects.filter(pk__in=match_ids).order_by(*by_urgency).first() if match_ids else None
    )


def inbox(user: User) -> dict[str, Section]:
    """The user's open matches, grouped by what they have to do, soonest deadline first."""
    seats = Seat.objects.filter(user=user, todo__in=(*NEEDS_YOU, Seat.Todo.WAIT))
    by_urgency = seats.order_by(F("match__deadline").asc(nulls_last=True), "-match__moved_at")
    counts, listed = Counter[str](), []
    for match_id, todo in by_urgency.values_list("match", "todo"):
        counts[todo] += 1
        listed += [match_id] if counts[todo] <= MOST else []
    if not listed:
        return {}
    matches = Match.objects.in_bulk(listed)
    # After the last round a deadline is hidden, since it would give away that a showdown follows.
    last_rounds = Round.objects.filter(match__in=listed, number=F("match__length"), tricks__gt=0)
    played_out = set(last_rounds.values_list("match", flat=True))
    sorted_hands = PlayedCard.objects.filter(
        hand__round__match__in=listed, hand__round__tricks=0, trick=1
    )
    locked = set(sorted_hands.values_list("hand__seat", flat=True))
    tables = tables_of(matches[pk] for pk in listed if pk in matches)
    asked = [t.match.pk for t in tables if (seat := t.seat_of(user)) and seat.is_invited]
    invitations = Invitation.objects.filter(to=user, match__in=asked, answer="")
    inviters = {each.match_id: each.by for each in invitations.select_related("by")}
    sections = {todo: Section([], count) for todo, count in counts.items()}
    for table in tables:
        if (seat := table.seat_of(user)) and seat.todo in sections:
            has_clock = table.match.pk not in played_out
            entry = _entry(table, seat, inviters.get(table.match.pk), locked, has_clock=has_clock)
            sections[seat.todo].entries.append(entry)
    return sections


def _entry(
    table: Table, seat: Seat, inviter: User | None, locked: set[int], *, has_clock: bool
) -> Entry:
    match = table.match
    others = [player for player in players(table, seat) if not player.is_you]
    # Locks in a later round are hidden, since they would give away that this one has no showdown.
    is_level = seat.round_number == match.round_number
    return Entry(
        match=match,
        seat=seat,
        others=others,
        inviter=inviter,
        done=[p for p in others if is_level and p.is_held and p.seat_id in locked],
        deadline=match.deadline if has_clock else None,
    )
