"""An organiser takes a player out of a league. Members see it, and it never wins anyone a title."""

from games.clubs.models import League, Member, Player, Ruling


def take_out(league: League, member: Member, by: Member) -> None:
    """For use under the club's lock."""
    player = league.players.filter(member=member, is_in=True).first()
    if player is None:
        return
    player.is_in, player.is_taken_out = False, True
    player.save(update_fields=["is_in", "is_taken_out"])
    league.rulings.get_or_create(
        club_id=league.club_id,
        kind=Ruling.Kind.TAKEN_OUT,
        by=by,
        member=member,
        of_a_rival=_is_a_rival(player) and league.players.filter(member=by).exists(),
    )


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
    since = league.matchdays.filter(starts_at__gt=ruling.at)
    missed = since.exclude(fixtures__player__member=ruling.member_id)
    is_out = league.players.filter(member=ruling.member_id, is_taken_out=True).exists()
    return not (is_out or missed.exists())
