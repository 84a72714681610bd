"""What becomes of a league's places when two members turn out to be one person."""

from contextlib import suppress

from accounts.models import User
from games.clubs.models import Club, Fixture, Member
from games.table.actions import latecomers, leaving
from games.table.actions.refusals import Refused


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
        kept.is_taken_out = not kept.is_in and (kept.is_taken_out or player.is_taken_out)
        kept.is_listed |= player.is_listed
        kept.is_champion |= player.is_champion
        kept.save()
        player.delete()
    if into.status != Member.Status.IN:
        into.league_places.filter(league__ended_at=None).update(is_in=False)
    into.club.leagues.wake()


def hand_over_seat(club: Club, guest: User, to: User) -> None:
    """After `combine`, and not under the club's lock, since matches are locked before it."""
    running = club.matches.filter(league__ended_at=None, league__isnull=False, ended_at=None)
    for seat in guest.seats.filter(match__in=running.values("match")).select_related("match"):
        if Fixture.objects.filter(seat=seat).exists():
            with suppress(Refused):  # they sit elsewhere, and a stand-in plays for their points
                latecomers.hand_back(seat.match.code, guest, to)
        else:  # both were dealt, and nobody should wait for the one who will not come
            leaving.step_aside(seat.match.code, guest)
