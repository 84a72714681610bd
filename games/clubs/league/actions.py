"""Starting a league, coming and going, and calling it off."""

from collections.abc import Collection
from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.models import User
from games import site_time
from games.clubs.actions.members import changing, member_of, organising
from games.clubs.league import scoring, taking_out, timekeeping
from games.clubs.models import Club, Fixture, League, Matchday, Member, Player, Ruling
from games.rules import USUAL
from games.table.actions import leaving
from games.table.actions.refusals import Refused, require_not_silenced

MOST_LEAGUES = 500
LASTING = (
    "name",
    "length",
    "rounds",
    "table_size",
    "every",
    "next_on",
    "hour",
    "zone",
    "house_rules",
)


def start(club: Club, user: User, people: Collection[int], **settings: object) -> League:
    """`people` are users' ids."""
    with organising(club, user):
        if club.leagues.running().exists():
            raise Refused(_("This club has a league running already."))
        if club.leagues.count() >= MOST_LEAGUES:
            raise Refused(_("A club can have %(most)d leagues.") % {"most": MOST_LEAGUES})
        if not club.leagues.filter(name=settings["name"]).exists():
            require_not_silenced(user)
        members = list(club.members.current().filter(user__in=people))
        if len(members) < USUAL.fewest_seats:
            raise Refused(_("A league needs three players."))
        league = club.leagues.create(due_at=site_time.now(), **settings)
        Player.objects.bulk_create(Player(league=league, member=member) for member in members)
        Matchday.objects.bulk_create(
            Matchday(league=league, number=number) for number in range(1, league.length + 1)
        )
    timekeeping.advance_if_small(league)
    return league


def start_another(club: Club, user: User) -> None:
    """With the last league's settings, its rhythm, and those who stayed to its end."""
    with organising(club, user):
        last = club.leagues.order_by("pk").last()
    if last is None:
        raise Refused(_("This club has no league."))
    if last.ended_at:  # a second tap is no error
        settings = {name: getattr(last, name) for name in LASTING}
        # Game nights may have used up dates that are still ahead.
        settings["next_on"] -= timedelta(days=last.length * last.every)
        people = last.roster().values()
        start(club, user, people, edition=last.edition + 1, **settings)


def enter(club: Club, user: User, person_id: int, *, is_in: bool) -> None:
    """From the next matchday on. Members decide for themselves, and organisers for the rest."""
    with changing(club) if person_id == user.pk else organising(club, user):
        own, league = member_of(club, user), _running(club)
        member = club.members.current().filter(user=person_id).first()
        if member is None:
            raise Refused(_("Pick another member of this club."))
        if is_in:
            _put_in(league, member, by=own)
        elif member == own:
            league.players.filter(member=member).update(is_in=False)
        else:
            taking_out.take_out(league, member, by=own)
        club.leagues.wake()
    if person_id == user.pk and not is_in:
        unplayed = Fixture.objects.filter(player__member=member, points=None, seat__user=user)
        for code in unplayed.values_list("seat__match__code", flat=True):
            leaving.step_aside(code, user)


def _put_in(league: League, member: Member, by: Member) -> None:
    if not league.matchdays.to_come().exists():
        raise Refused(_("The last matchday has been dealt."))
    if member != by and league.players.filter(member=member, is_in=False, is_taken_out=False):
        raise Refused(_("They have dropped out, and only they can join again."))
    league.players.update_or_create(member=member, defaults={"is_in": True, "is_taken_out": False})


def call_off(club: Club, user: User) -> None:
    """It has no champion. Matches that are running go on, and count for the season alone."""
    with organising(club, user):
        league = _running(club)
        Fixture.objects.filter(matchday__league=league, points=None).delete()
        club.rulings.create(kind=Ruling.Kind.CALLED_OFF, by=member_of(club, user), league=league)
        scoring.end(league, with_champions=False)


def _running(club: Club) -> League:
    if league := club.leagues.running().first():
        return league
    raise Refused(_("This club has no league running."))
