"""Joining and leaving a club, and what only its organisers may do."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games import site_time
from games.clubs import presence
from games.clubs.league import taking_out
from games.clubs.models import Club, Member, Player, new_code
from games.table.actions import seating
from games.table.actions.refusals import NotAllowed, Refused, require_not_silenced

MOST_MEMBERS = 200
MOST_CLUBS = 20  # a person
FORMER_CODES = MOST_MEMBERS  # each removal makes one


@contextmanager
def changing(club: Club, *people: User) -> Iterator[None]:
    """A transaction that holds the club's lock, and updates its open pages on commit.

    Locks are taken in one order: matches, users, clubs. So name everyone who may join or sit.
    """
    with transaction.atomic():
        if people:
            seating.still_active(people)
        if not Club.objects.select_for_update(no_key=True).filter(pk=club.pk).exists():
            raise Refused(_("This club was deleted."))
        presence.announce(club.pk)
        yield


def member_of(club: Club, user: User) -> Member:
    if member := club.members.current().filter(user=user).first():
        return member
    raise NotAllowed(_("You are not a member of this club."))


@contextmanager
def organising(club: Club, user: User) -> Iterator[None]:
    with changing(club):
        organisers = club.organisers()
        if member_of(club, user) not in organisers:
            raise NotAllowed(_("Only an organiser can do that."))
        if len(organisers) > 1:
            # The first may only have stepped in too, and would then have no seniority.
            _take_office(organisers[0], organisers[0].joined_at)
        yield


def require_seniority(organiser: Member, other: Member) -> None:
    if not organiser.may_oust(other):
        raise Refused(_("They have been an organiser for longer than you."))


@transaction.atomic
def create(user: User, name: str) -> Club:
    require_not_silenced(user)
    _require_room_for_another_club(user)
    club = Club.objects.create(name=name)
    club.seasons.create()
    club.members.create(user=user, organiser_since=site_time.now())
    return club


def join(club: Club, user: User) -> None:
    with changing(club, user):
        member = club.members.filter(user=user).first() or Member(club=club, user=user)
        if member.status == Member.Status.REMOVED:
            raise NotAllowed(_("The organiser has removed you from this club."))
        if member.pk and member.status == Member.Status.IN:
            return
        require_room(club)
        _require_room_for_another_club(user)
        member.status, member.joined_at = Member.Status.IN, site_time.now()
        member.save()


def require_room(club: Club) -> None:
    if club.members.current().count() >= MOST_MEMBERS:
        raise Refused(_("This club is full: it has %(most)d members.") % {"most": MOST_MEMBERS})


def _require_room_for_another_club(user: User) -> None:
    if not seating.still_active([user]):  # locked, so that several at once all count
        raise NotAllowed(_("That account is closed."))
    if user.memberships.filter(status=Member.Status.IN).count() >= MOST_CLUBS:
        message = _("You are in %(most)d clubs, which is the most. Leave one first.")
        raise Refused(message % {"most": MOST_CLUBS})


def leave(club: Club, user: User) -> None:
    """Their results are kept, in case they join again. The last to leave deletes the club."""
    with changing(club):
        own = club.members.filter(user=user, status=Member.Status.IN)
        own.update(status=Member.Status.LEFT, organiser_since=None, seen_at=None)
        _drop_from_league(club, user.pk)
        if not club.members.filter(status=Member.Status.IN).exists():
            Club.objects.filter(pk=club.pk).delete()


def remove(club: Club, user: User, other_id: int) -> None:
    """The club gets a new link too, or they could come back by the old one as a new guest."""
    with organising(club, user):
        member = _another_member(club, user, other_id)
        require_seniority(member_of(club, user), member)
        member.status, member.organiser_since = Member.Status.REMOVED, None
        member.save(update_fields=["status", "organiser_since"])
        for league in club.leagues.running():
            taking_out.take_out(league, member, by=member_of(club, user))
        club.leagues.wake()
        _new_link(club, only_stops_newcomers=True)


def _drop_from_league(club: Club, user_id: int) -> None:
    players = Player.objects.filter(league__in=club.leagues.running(), member__user=user_id)
    if players.update(is_in=False):
        club.leagues.wake()


def let_back_in(club: Club, user: User, other_id: int) -> None:
    """Allow a removed member to join again by the link."""
    with organising(club, user):
        removed = club.members.filter(user=other_id, status=Member.Status.REMOVED)
        removed.update(status=Member.Status.LEFT)


def appoint(club: Club, user: User, other_id: int) -> None:
    with organising(club, user):
        member = _another_member(club, user, other_id)
        latest = _take_office(member_of(club, user))
        # Strictly after whoever appoints them, even if the system's clock says otherwise.
        _take_office(member, max(site_time.now(), latest + timedelta(microseconds=1)))


def dismiss(club: Club, user: User, other_id: int) -> None:
    """An organiser becomes an ordinary member. It may be the one who asks."""
    with organising(club, user):
        organisers = club.organisers()
        for member in [each for each in organisers if each.user_id == other_id]:
            if len(organisers) == 1:
                raise Refused(_("A club needs an organiser. Hand it over instead."))
            require_seniority(member_of(club, user), member)
            club.members.filter(pk=member.pk).update(organiser_since=None)


def hand_over(club: Club, user: User, other_id: int) -> None:
    """The other takes the user's office, with its seniority."""
    with organising(club, user):
        own, member = member_of(club, user), _another_member(club, user, other_id)
        since = min(_take_office(own), _take_office(member))
        club.members.filter(pk=member.pk).update(organiser_since=since)
        club.members.filter(pk=own.pk).update(organiser_since=None)


def _take_office(member: Member, since: datetime | None = None) -> datetime:
    """Returns since when they hold it. Someone who had only stepped in holds it from now on."""
    member.organiser_since = member.organiser_since or since or site_time.now()
    member.save(update_fields=["organiser_since"])
    return member.organiser_since


def _another_member(club: Club, user: User, other_id: int) -> Member:
    if member := club.members.current().exclude(user=user).filter(user=other_id).first():
        return member
    raise Refused(_("Pick another member of this club."))


def rename(club: Club, user: User, name: str) -> None:
    with organising(club, user):
        require_not_silenced(user)
        club.name = name
        club.save(update_fields=["name"])


def replace_link(club: Club, user: User, *, keeps_tvs: bool) -> None:
    with organising(club, user):
        club.former_codes.update(only_stops_newcomers=False)
        _new_link(club, only_stops_newcomers=False)
        club.tv_generation += not keeps_tvs
        club.save(update_fields=["tv_generation"])


def _new_link(club: Club, *, only_stops_newcomers: bool) -> None:
    club.refresh_from_db()
    club.former_codes.create(code=club.code, only_stops_newcomers=only_stops_newcomers)
    club.former_codes.filter(pk__in=club.former_codes.order_by("-pk")[FORMER_CODES:]).delete()
    club.code = new_code()
    club.save(update_fields=["code"])


def delete(club: Club, user: User) -> None:
    with organising(club, user):
        own = member_of(club, user)
        if any(each.has_vanished() and not own.may_oust(each) for each in club.organisers()):
            raise Refused(
                _("Someone who has been an organiser for longer than you may still come back.")
            )
        club.delete()
