"""Beginning a matchday, and dealing its tables. For use under the club's lock."""

from collections.abc import Collection
from datetime import datetime

from accounts import zones
from accounts.models import User
from accounts.notifications import outbox
from games import site_time
from games.clubs.models import Fixture, League, Matchday
from games.clubs.rules.form import PAR
from games.models import Match, Pace, Seat
from games.table.actions import lobby, rounds, seating
from games.table.events import Events
from games.table.records import Table


def begin(league: League, matchday: Matchday, starts_at: datetime, ends_at: datetime) -> None:
    """From here on its tables are fixed, whoever comes or goes."""
    Fixture.objects.bulk_create(
        Fixture(matchday=matchday, player_id=player, table=number)
        for number, table in enumerate(matchday.plan, start=1)
        for player in table
    )
    matchday.plan, matchday.starts_at, matchday.ends_at = [], starts_at, ends_at
    if not matchday.is_live:
        # Early enough that even a match of one round can still be sorted.
        matchday.remind_at = ends_at - (ends_at - site_time.now()) / 3
    matchday.save()
    if rhythm := league.rhythm:
        league.next_on = rhythm.after(1).day
        league.save(update_fields=["next_on"])


def is_dealt(matchday: Matchday) -> bool:
    return not matchday.fixtures.filter(seat=None, points=None).exists()


def undealt(matchday: Matchday) -> dict[int, list[Fixture]]:
    """By table."""
    tables: dict[int, list[Fixture]] = {}
    waiting = matchday.fixtures.filter(seat=None, points=None).order_by("table", "pk")
    for fixture in waiting.select_related("player__member__user"):
        tables.setdefault(fixture.table, []).append(fixture)
    return tables


def deal_table(matchday: Matchday, fixtures: list[Fixture], here: Collection[int] = ()) -> None:
    """`here` has the users who are at a game night. Stand-ins play until the rest come."""
    league, club = matchday.league, matchday.league.club
    rows = Fixture.objects.filter(pk__in=[fixture.pk for fixture in fixtures])
    active = seating.still_active(fixture.player.member.user for fixture in fixtures)
    people = {f.player.member.user: f for f in fixtures if f.player.member.user_id in active}
    rows.exclude(player__member__user__in=active).update(points=0)
    if len(people) < 2:
        rows.filter(points=None).update(points=PAR)  # nobody is left to play against
        return

    # The lot stands, or refusing the strong would be a way to win. But nobody has to listen.
    by_id = {user.pk: user for user in people}
    for refuser, refused in seating.refusals_among(by_id.keys()):
        by_id[refuser].mutes.add(refused)

    def set_up(table: Table) -> Events:
        club.matches.create(match=table.match, is_dealt=matchday.is_live, league=league)
        events = [event for user in people for event in seating.add(table, user)]
        for seat, fixture in zip(table.seats, people.values(), strict=True):
            rows.filter(pk=fixture.pk).update(seat=seat)
            if seat.user_id not in here:
                seat.seen_at = None
                seat.status = Seat.Status.ABSENT if matchday.is_live else Seat.Status.SEATED
                seat.save(update_fields=["seen_at", "status"])
        return events + seating.fill_with_bots(table) + rounds.begin(table)

    live_pace = club.pace if 0 < club.pace < Pace.ONE_DAY else Pace.LIVE_90
    match = lobby.new_table(
        set_up,
        has_host=False,
        title=league.title,
        ends_by=matchday.ends_at,
        length=league.rounds,
        house_rules=league.house_rules,
        pace=live_pace if matchday.is_live else Pace.ONE_DAY,
        together=club.together and matchday.is_live,
        talk=club.talk,
    ).table.match
    for user in outbox.reachable([user.pk for user in people if user.pk not in here]):
        tell(user, matchday, match, "matchday")


def tell(user: User, matchday: Matchday, match: Match, template: str) -> None:
    assert matchday.ends_at
    end = matchday.ends_at.astimezone(zones.named(matchday.league.zone))
    facts = {"matchday": matchday, "end": end.replace(tzinfo=None), "zone": end.tzname()}
    outbox.notify(
        user,
        f"{template}:{matchday.pk}",
        f"mail/{template}.txt",
        facts,
        path=match.get_absolute_url(),
        until=end,
        is_urgent=matchday.is_live,
    )
