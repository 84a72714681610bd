"""The matches that are not over for someone yet."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, zip_longest

from django.core.paginator import Page, Paginator
from django.db.models import F, Q

from accounts.models import User
from games.models import Invitation, Match, Pace, PlayedCard, Round, Seat, State
from games.table.projections.players import Player, players
from games.table.projections.practice import has_double
from games.table.records import Table, tables_of

NEEDS_YOU = (Seat.Todo.MOVE, Seat.Todo.ANSWER)


@dataclass(frozen=True)
class Entry:
    match: Match
    seat: Seat
    others: list[Player]
    inviter: User | None
    may_practise: bool  # against the inviter's double
    declined: list[User]
    done: list[Player]
    deadline: datetime | None


@dataclass(frozen=True)
class Section:
    entries: list[Entry]
    ids: list[int]  # of its matches on all pages


@dataclass(frozen=True)
class Inbox:
    your_move: Section
    waiting: Section
    page: Page[int]

    @property
    def depends_on_others(self) -> bool:
        """Whether a notification would have something to tell."""
        return bool(self.waiting.ids) or any(e.seat.is_invited for e in self.your_move.entries)


def matches_needing(user: User) -> list[int]:
    """The ids of the matches that wait for this user. Every screen counts them."""
    return list(Seat.objects.filter(user=user, todo__in=NEEDS_YOU).values_list("match", flat=True))


def live_open_table(match_ids: Iterable[int]) -> Match | None:
    """The one among these at which strangers are gathering, or playing by the clock."""
    found = Match.objects.filter(pk__in=match_ids, among_strangers=True, has_host=False)
    is_on = Q(state=State.LOBBY) | Q(deadline__isnull=False, ended_at=None)
    return found.filter(is_on, pace__lt=Pace.ONE_DAY).first()


def most_urgent(match_ids: list[int]) -> Match | None:
    by_urgency = (F("deadline").asc(nulls_last=True), "-moved_at", "-pk")
    return (
        Match.objects.filter(pk__in=match_ids).order_by(*by_urgency).first() if match_ids else None
    )


def inbox(user: User, size: int, page_number: str | None = None) -> Inbox:
    """One page of the user's open matches. Those that need them come first."""
    urgent, waiting = _open_matches(user)
    page = Paginator(urgent + waiting, size).get_page(page_number)
    entries = _entries(user, list(page))
    return Inbox(
        Section([each for each in entries if each.seat.todo in NEEDS_YOU], urgent),
        Section([each for each in entries if each.seat.todo == Seat.Todo.WAIT], waiting),
        page,
    )


def _open_matches(user: User) -> tuple[list[int], list[int]]:
    """The ids of those that need the user and of those that do not, soonest deadline first."""
    ids: dict[str, list[int]] = {todo: [] for todo in (*NEEDS_YOU, Seat.Todo.WAIT)}
    seats = Seat.objects.filter(user=user, todo__in=ids)
    by_urgency = seats.order_by(F("match__deadline").asc(nulls_last=True), "-match__moved_at", "pk")
    for match_id, todo in by_urgency.values_list("match", "todo"):
        ids[todo].append(match_id)
    # Moves and invitations take turns, so that neither pushes the other off the first page.
    in_turns = chain.from_iterable(zip_longest(ids[Seat.Todo.MOVE], ids[Seat.Todo.ANSWER]))
    return [pk for pk in in_turns if pk], ids[Seat.Todo.WAIT]


def _entries(user: User, listed: list[int]) -> list[Entry]:
    if not listed:
        return []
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
    inviters = _inviters(user, asked) if asked else {}
    doubles = {each for each in set(inviters.values()) if each and has_double(each, user)}
    forming = [table.match for table in tables if table.match.is_forming]
    declined = _declined(forming) if forming else {}
    return [
        _entry(
            table,
            seat,
            inviter := inviters.get(table.match.pk),
            locked,
            [each for each in declined.get(table.match.pk, []) if not table.seat_of(each)],
            may_practise=inviter in doubles,
            has_clock=table.match.pk not in played_out,
        )
        for table in tables
        if (seat := table.seat_of(user))
    ]


def _inviters(user: User, match_ids: list[int]) -> dict[int, User | None]:
    invitations = Invitation.objects.filter(to=user, match__in=match_ids, answer="")
    return {each.match_id: each.by for each in invitations.select_related("by")}


def _declined(matches: list[Match]) -> dict[int, list[User]]:
    answers = Invitation.objects.filter(match__in=matches, answer=Invitation.Answer.DECLINED)
    people: dict[int, list[User]] = {}
    for each in answers.select_related("to").order_by("pk"):
        if each.to not in people.setdefault(each.match_id, []):
            people[each.match_id].append(each.to)
    return people


def _entry(
    table: Table,
    seat: Seat,
    inviter: User | None,
    locked: set[int],
    declined: list[User],
    *,
    may_practise: bool,
    has_clock: bool,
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
        may_practise=may_practise,
        declined=declined,
        done=[p for p in others if is_level and p.is_held and p.seat_id in locked],
        deadline=match.deadline if has_clock else None,
    )
