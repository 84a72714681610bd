"""What becomes of a league's places when two members turn out to be one person."""

from games.clubs.models import Member


def combine(member: Member, into: Member) -> None:
    """Where both were dealt on one matchday, the match of `into` is the one that counts."""
    for player in member.league_places.all():
        kept = into.league_places.filter(league=player.league_id).first()
        if kept is None:
            player.member = into
            player.save(update_fields=["member"])
            continue
        player.fixtures.exclude(matchday__in=kept.fixtures.values("matchday")).update(player=kept)
        kept.is_in |= player.is_in
        kept.is_listed |= player.is_listed
        kept.is_champion |= player.is_champion
        kept.save()
        player.delete()
    if into.status != Member.Status.IN:
        into.league_places.filter(league__ended_at=None).update(is_in=False)
    into.club.leagues.wake()
