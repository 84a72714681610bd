"""Two members who are one person."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs.actions import scores
from games.clubs.actions.members import member_of, organising, require_seniority
from games.clubs.league import merging as league_places
from games.clubs.league import taking_out
from games.clubs.models import Club, Entry, Member, Ruling
from games.table.actions.refusals import Refused


def make_one(club: Club, user: User, guest_id: int, person_id: int) -> None:
    """For a guest who lost their browser and came back. Only what the club holds is moved."""
    with organising(club, user):
        guests = club.members.filter(user__kind=User.Kind.GUEST).exclude(user=user)
        lost = guests.filter(user=guest_id).first()
        if lost is None:
            raise Refused(_("Pick the guest who has lost their browser."))
        kept = club.members.current().exclude(pk=lost.pk).filter(user=person_id).first()
        if kept is None:
            raise Refused(_("Pick another member of this club."))
        by = member_of(club, user)
        require_seniority(by, lost)
        league = taking_out.league_at_stake(lost, into=kept, by=by)
        club.rulings.create(
            kind=Ruling.Kind.MADE_ONE,
            by=by,
            member=kept,
            guest=lost.user,
            league=league,
            of_a_rival=league is not None,
        )
        combine(lost, into=kept)
    league_places.hand_over_seat(club, lost.user, kept.user)


def combine(member: Member, into: Member) -> None:
    """Where both have a result in one match, that of `into` is the one that counts."""
    member.results.exclude(match__in=into.results.values("match")).update(member=into)
    member.moments.update(member=into)
    Entry.objects.filter(member=member).update(member=into)
    Ruling.objects.filter(by=member).update(by=into)
    Ruling.objects.filter(member=member).update(member=into)
    titles = member.standings.filter(is_champion=True).values("season")
    into.standings.filter(season__in=titles).update(is_champion=True, is_listed=True)
    member.standings.exclude(season__in=into.standings.values("season")).update(member=into)
    league_places.combine(member, into)
    member.delete()
    scores.recount(Member.objects.filter(pk=into.pk), into.club.seasons.all())
