"""Works out what each region of a club's page shows to whom."""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property

from django.conf import settings
from django.utils import translation

from accounts.models import User
from games import site_time
from games.clubs.evening import Evening, has_sat_down, is_gathering, is_tonights
from games.clubs.league import game_night
from games.clubs.league.projections import Card, LeagueView, Ranking
from games.clubs.models import Club
from games.clubs.models import Player as LeaguePlayer
from games.clubs.models.club import organisers_among
from games.clubs.projections.regions import (
    Coming,
    Here,
    Honours,
    Leaders,
    LeagueNews,
    Listed,
    Offer,
    Trailing,
)
from games.clubs.projections.scores import Row, Scores
from games.models import Match, Seat
from games.rules import USUAL
from games.table.projections.players import Player, players
from games.table.records import Table, tables_of

# A screenful of each. The rest is shown on request.
FACES, TABLES, LEADERS, RIVALS, CHAMPIONS = 24, 6, 10, 6, 6
LEAGUE = "league"  # as a span, it stands for the league's own page
CHAMPION_LEADS_FOR = timedelta(days=14)  # the club's page


@dataclass(frozen=True)
class Viewer:
    user: User | None = None
    span: str = "season"  # of the standings
    wants_all: bool = False

    @property
    def user_id(self) -> int | None:
        return self.user.pk if self.user else None

    @property
    def may_host(self) -> bool:
        return settings.GUEST_HOSTING or bool(self.user and self.user.is_member)

    def most(self, screenful: int) -> int | None:
        return None if self.wants_all else screenful


class Board:
    """A club, read once for any number of viewers who have seen the end of all their matches.

    With `only_for`, it leaves out what that one viewer has yet to turn over.
    """

    def __init__(self, club: Club, only_for: User | None = None) -> None:
        self.club, self.evening, self.scores = club, Evening(club), Scores(club, only_for)
        tables = self.evening.tables
        if self.scores.unseen:  # that a match is over is news to someone who has not seen its end
            behind = club.matches.of_evenings().filter(match__in=self.scores.unseen)
            tables = tables + tables_of(Match.objects.filter(pk__in=behind))
        self._tables = sorted(tables, key=lambda table: table.match.pk)
        self._seats: dict[int | None, dict[Table, Seat]] = {}
        for table in self._tables:
            for seat in table.people:
                self._seats.setdefault(seat.user_id, {})[table] = seat
        self._players: dict[tuple[Table, Seat | None, str | None], tuple[Player, ...]] = {}

    def regions(self, viewer: Viewer) -> dict[str, object]:
        """By the names of their partials in clubs/regions.html."""
        if viewer.span == LEAGUE:
            return self._league_regions(self.league, viewer) if self.league else {}
        offer, card = self._offer(viewer), self._card_at_the_club(viewer)
        if card and card.is_your_move and offer.main in ("", "start"):
            offer, card = replace(offer, main=""), replace(card, is_main=True)
        has_enough = len(self.scores.members) >= USUAL.fewest_seats
        titles = self._league_titles[: viewer.most(CHAMPIONS)]
        rows = self.rows(viewer.span)
        shown = rows[: viewer.most(LEADERS)]
        place = next((n for n, row in enumerate(rows) if row.user.pk == viewer.user_id), None)
        is_leading = place is not None and place < len(shown)
        own = None if place is None or is_leading else rows[place]
        champions = self.scores.champions[: viewer.most(CHAMPIONS)]
        return {
            "name": self.club.name,
            "here": self.here(viewer.most(FACES)),
            "count": len(self.evening.here),
            "offer": offer,
            "league": LeagueNews(card, not card and has_enough and self._may_run_leagues(viewer)),
            "season": self.scores.season.number,
            "leaders": Leaders(tuple(shown), viewer.user if is_leading else None),
            "trailing": Trailing(own, len(shown) < len(rows), viewer.span),
            "struck": self.scores.struck,
            "honours": Honours(
                tuple(titles),
                tuple(champions),
                tuple(self.scores.moments),
                has_more=len(champions) < len(self.scores.champions)
                or len(titles) < len(self._league_titles),
            ),
        }

    @cached_property
    def league(self) -> LeagueView | None:
        """The latest."""
        league = self.club.leagues.order_by("pk").last()
        return LeagueView(league, self.scores.members, self.scores.unseen) if league else None

    def league_table(self, most: int) -> Ranking | None:
        """Its leaders, for as long as the league is on the club's page."""
        if self.league and self._card_at_the_club(Viewer()):
            return replace(self.league.ranking(None, most), left_out=False)
        return None

    def is_organiser(self, viewer: Viewer) -> bool:
        return viewer.user_id in self._organisers

    @cached_property
    def _organisers(self) -> set[int]:
        return {member.user_id for member in organisers_among(self.scores.members)}

    def _may_run_leagues(self, viewer: Viewer) -> bool:
        return self.is_organiser(viewer) and viewer.may_host

    def _card(self, league: LeagueView, viewer: Viewer) -> Card:
        card, has_enough = league.card(viewer.user_id), len(league.roster) >= USUAL.fewest_seats
        is_over = league.league.ended_at is not None and not card.number
        return replace(
            card, offers_another=is_over and has_enough and self._may_run_leagues(viewer)
        )

    def _card_at_the_club(self, viewer: Viewer) -> Card | None:
        if self.league is None:
            return None
        card, ended_at = self._card(self.league, viewer), self.league.league.ended_at
        is_news = card.people and ended_at and site_time.now() - ended_at < CHAMPION_LEADS_FOR
        return replace(card, leads_to_league=True) if card.number or is_news else None

    def _league_regions(self, league: LeagueView, viewer: Viewer) -> dict[str, object]:
        card, upcoming = self._card(league, viewer), league.upcoming(viewer.user_id)
        is_asked = bool(upcoming) and self._may_run_leagues(viewer)
        reason = (
            game_night.obstacle(self.evening, league.roster, league.current) if is_asked else ""
        )
        may_deal = is_asked and not reason
        return {
            "card": replace(card, is_main=card.is_your_move or card.offers_another),
            "ranking": league.ranking(viewer.user, viewer.most(LEADERS)),
            "coming": Coming(
                upcoming, len(self.evening.here), may_deal, not card.is_your_move, reason
            ),
        }

    @cached_property
    def _league_titles(self) -> list[LeaguePlayer]:
        if self.league is None:
            return []
        titles = LeaguePlayer.objects.filter(league__club=self.club, is_champion=True)
        if self.scores.unseen:
            behind = self.club.matches.filter(match__in=self.scores.unseen).exclude(league=None)
            titles = titles.exclude(league__in=behind.values("league"))
        return list(titles.select_related("league", "member__user").order_by("-league", "pk"))

    def rows(self, span: str) -> list[Row]:
        if span == "season":
            return self.scores.this_season
        return self.scores.tonight if span == "tonight" else self.scores.all_time

    def here(self, most: int | None) -> Here:
        shown = self._present[:most]
        return Here(tuple(shown), len(shown) < len(self._present), len(self._present))

    @cached_property
    def _present(self) -> list[User]:
        known = {member.user_id: member.user for member in self.scores.members}
        known |= User.objects.in_bulk(set(self.evening.here) - known.keys())
        return [known[user] for user in self.evening.here if user in known]

    def _offer(self, viewer: Viewer) -> Offer:
        evening, seats = self.evening, self._seats.get(viewer.user_id, {})
        sits_at = (table for table in seats if has_sat_down(table, viewer.user_id))
        own = next((table for table in sits_at if is_tonights(table.match)), None)
        is_playing = own is not None and not is_gathering(own)
        may_host = viewer.may_host
        free_seats = [] if is_playing else evening.free_seats_for(viewer.user_id)
        to_deal = evening.tables_to_deal if may_host and not is_playing else 0
        may_start = may_host and own is None and evening.has_room()

        waits_for = ""
        if not is_playing and evening.is_a_dealt_table_playing:
            waits_for = "table" if viewer.user_id in self._played_tonight else "mix"
        elif not is_playing and evening.is_someone_turning_over:
            waits_for = "cards"
        elif not (may_host or own or free_seats):
            waits_for = "host"

        invited_to = [table for table, seat in seats.items() if seat.is_invited]
        joinable = [table for table in free_seats if evening.is_attended(table)]
        if to_deal and not waits_for:
            main = "deal"
        elif next_table := next(filter(None, [own, *invited_to, *joinable]), None):
            main = next_table.match.code
        else:
            main = "start" if may_start and not waits_for else ""

        tables = list(dict.fromkeys(filter(None, [own, *seats, *free_seats, *self._tables])))
        shown = tables[: viewer.most(TABLES)]
        return Offer(
            tables=tuple(self._listed(t, seats.get(t), t in free_seats) for t in shown),
            has_more=len(shown) < len(tables),
            main=main,
            waits_for=waits_for,
            tables_to_deal=to_deal,
            may_start=may_start,
            may_call=self._is_anyone_absent,
            rounds=self.club.length,
            together=self.club.together,
        )

    @cached_property
    def _played_tonight(self) -> set[int]:
        return {row.user.pk for row in self.scores.tonight}

    @cached_property
    def _is_anyone_absent(self) -> bool:
        return not self.evening.members.keys() <= set(self.evening.here)

    def _listed(self, table: Table, seat: Seat | None, has_free_seat: bool) -> Listed:
        key = table, seat, translation.get_language()
        if key not in self._players:
            self._players[key] = tuple(players(table, seat))
        match = table.match
        return Listed(
            match.code,
            match.in_lobby,
            self._players[key],
            bool(seat),
            has_free_seat,
            match.named_house_rules,
        )
