"""Whose review it is, and which rounds are theirs."""

from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse

from accounts.models import User
from games.models import Match, Seat
from games.review.figures import Hands
from games.rules import RoundResult
from games.rules.fair_play import Remark
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player, players
from games.table.projections.results import Standing, orders_in, standings
from games.table.records import Table


@dataclass(frozen=True)
class Subject:
    """One player in a match that is over, as one viewer sees them."""

    table: Table
    view: PlayerView
    row: Seat  # without a colour, if someone else has taken their seat over
    seat: int  # its index at the table
    players: list[Player]

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def player(self) -> Player:
        return self.players[self.seat]

    @cached_property
    def hands(self) -> list[Hands]:
        return [tuple(orders_in(result)) for result in self.view.finished]

    @cached_property
    def studied(self) -> list[Hands]:
        """The rivals' rounds from before the match, which a daily table shows."""
        rivals = (player for player in self.players if player is not self.player)
        return list(zip(*map(self.view.earlier_orders, rivals), strict=False))

    @cached_property
    def rounds(self) -> dict[int, RoundResult]:
        """Those whose order they chose themselves, by number."""
        return {
            number: result
            for number, result in enumerate(self.view.finished, start=1)
            if self._chose(number)
        }

    def _chose(self, number: int) -> bool:
        if self.stood_in(number):
            return False
        chooser = self.table.round(number).hands[self.player.seat_id].player_id
        if chooser == self.row.user_id:
            return True
        # In older matches, a guest who got their seat back left their first hands to an old id.
        ids = {None, *(row.user_id for row in self.table.seats + self.table.former)}
        return chooser not in ids and self.row.remark != Remark.CAME_LATE

    def stood_in(self, number: int) -> bool:
        return self.view.stood_in(number, self.player)

    @cached_property
    def standings(self) -> dict[int, Standing]:
        """By the seats' indexes, the best first."""
        rows = standings(self.table, self.view)
        return {self.view.players.index(row.player): row for row in rows}

    @property
    def rival(self) -> int:
        """The best-placed other seat."""
        return next(seat for seat in self.standings if seat != self.seat)

    @property
    def everyone(self) -> list["Subject"]:
        """One a seat, as subjects for the same viewer."""
        return [
            self if seat == self.seat else replace(self, row=row, seat=seat)
            for seat, row in enumerate(self.table.seats)
        ]

    def address(self, route: str = "review", *numbers: int) -> str:
        """One of the review's pages, about the same player."""
        path = reverse(route, args=[self.match.code, *numbers])
        return path if self.player.is_you else self._naming_the_seat(path)

    @property
    def public_address(self) -> str:
        """Where others see what this viewer sees. A daily table is closed to them."""
        if self.match.is_daily:
            return reverse("daily_day", args=[self.match.day])
        if not self.row.colour:
            return self.match.get_absolute_url()
        return self._naming_the_seat(reverse("review", args=[self.match.code]))

    def _naming_the_seat(self, path: str) -> str:
        return f"{path}?{urlencode({'seat': self.player.colour})}"


def is_open_to(view: PlayerView) -> bool:
    """Whether the match is over as far as this viewer knows, with a round to look back on."""
    if view.match.is_finished:
        return view.has_seen_the_end
    return view.match.has_a_review and view.rounds_finished > 0


def subject_for(table: Table, view: PlayerView, user: User | None, colour: str = "") -> Subject:
    """The seat of that colour, or else the viewer, or else the best-placed person."""
    own = table.row_of(user)
    shown = players(table, own)
    for seat, row in enumerate(table.seats):
        if row.colour == colour:
            return Subject(table, view, row, seat, shown)
    if own and own.colour:
        return Subject(table, view, own, table.seats.index(own), shown)
    if own and own.user:
        for seat, row in enumerate(table.seats):
            hands = (record.hands[row.pk] for record in table.rounds_up_to(view.rounds_finished))
            if any(hand.player_id == own.user_id for hand in hands):
                then = Player(row.pk, row.colour, own.user.name, own.user.face)
                shown[seat] = replace(then, is_you=True, may_be_you=True)
                return Subject(table, view, own, seat, shown)
    best = min(standings(table, view), key=lambda row: row.player.user_id is None)
    return subject_for(table, view, user, best.player.colour)
