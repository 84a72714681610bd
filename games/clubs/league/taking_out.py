"""An organiser takes a player out of a league. Members see it, and it never wins anyone a title."""

from django.db.models import Sum

from games.clubs.models import Fixture, League, Member, Player, Ruling


def take_out(league: League, member: Member, by: Member) -> None:
    """For use under the club's lock."""
    player = league.players.filter(member=member).first()
    # Whoever is out of the league can still win it by their points. Not so out of the club.
    loses_a_lead = member.status == Member.Status.REMOVED and _is_ahead(league, member, of=by)
    if player is None or not (player.is_in or loses_a_lead):
        return
    player.is_in, player.is_taken_out = False, True
    player.save(update_fields=["is_in", "is_taken_out"])
    league.rulings.get_or_create(
        club_id=league.club_id,
        kind=Ruling.Kind.TAKEN_OUT,
        by=by,
        member=member,
        of_a_rival=(loses_a_lead or _is_a_rival(player)) and _plays_in(league, by),
    )


def league_at_stake(guest: Member, into: Member, by: Member) -> League | None:
    """The organiser's running league, if making these two one would cost the guest points in it."""
    league = by.club.leagues.running().first()
    if league is None or not _plays_in(league, by):
        return None
    fixtures = Fixture.objects.filter(matchday__league=league)
    shared = fixtures.filter(matchday__fixtures__player__member=into)
    return league if shared.filter(player__member=guest, points__gt=0).exists() else None


def _plays_in(league: League, member: Member) -> bool:
    return league.players.filter(member=member).exists()


def _is_ahead(league: League, member: Member, of: Member) -> bool:
    """Or level, with any points at all."""
    players = league.players.filter(member__in=[member, of])
    points = dict(players.values_list("member").annotate(sum=Sum("fixtures__points", default=0)))
    return bool(points.get(member.pk, 0) >= max(points.get(of.pk, 0), 1))


def _is_a_rival(player: Player) -> bool:
    """Not before the league has begun, and not if they stayed away from their last matchday."""
    if last := player.fixtures.exclude(points=None).order_by("matchday__number").last():
        return bool(last.rank or last.points)
    return player.league.matchdays.exclude(starts_at=None).exists()


def forfeits(league: League) -> list[Ruling]:
    """Those that cost their organiser the title: the rival is still out, or missed a matchday."""
    rulings = league.rulings.filter(of_a_rival=True)
    return [ruling for ruling in rulings if not _was_undone_in_time(league, ruling)]


def _was_undone_in_time(league: League, ruling: Ruling) -> bool:
    if ruling.kind == Ruling.Kind.MADE_ONE:
        return False
    since = league.matchdays.filter(starts_at__gt=ruling.at)
    missed = since.exclude(fixtures__player__member=ruling.member_id)
    is_out = league.players.filter(member=ruling.member_id, is_taken_out=True).exists()
    return not (is_out or missed.exists())
