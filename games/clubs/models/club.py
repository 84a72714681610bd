from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from games import codes, site_time
from games.models import Match, Pace

# How long an organiser may stay away before a member steps in. An account can be got back.
GUEST_AWAY, MEMBER_AWAY = timedelta(days=30), timedelta(days=180)
# And before their office or their club can be taken from them, which is longer than any holiday.
GONE_FOR_GOOD = timedelta(days=180)


def new_code() -> str:
    return codes.new(codes.CLUB_LENGTH)


class Club(models.Model):
    """Whoever changes its members, season or scores locks this row."""

    LONGEST_NAME = 40
    MOST_OPEN = 60  # matches

    code = models.CharField(max_length=12, unique=True, default=new_code)
    name = models.CharField(max_length=LONGEST_NAME)
    created_at = models.DateTimeField(default=site_time.now)
    tv_generation = models.PositiveIntegerField(
        default=0, help_text="Televisions of an earlier one need the new link."
    )
    # The settings of its last match.
    length = models.PositiveSmallIntegerField(default=10)
    pace = models.PositiveIntegerField(choices=Pace, default=Pace.LIVE_90)
    together = models.BooleanField(default=False)
    talk = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    def codes_for_insiders(self) -> list[str]:
        """The present one, and those that only a removal has replaced."""
        former = self.former_codes.filter(only_stops_newcomers=True)
        return [self.code, *former.values_list("code", flat=True)]

    def organisers(self) -> list["Member"]:
        return organisers_among(list(self.members.current().select_related("user")))


class FormerCode(models.Model):
    """A link that was replaced. It still leads members to their club, and lets nobody new in."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="former_codes")
    code = models.CharField(max_length=12, unique=True)
    only_stops_newcomers = models.BooleanField(
        default=False, help_text="After a removal: calendars and former members can still use it."
    )

    def __str__(self) -> str:
        return self.code


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> "MemberQuerySet":
        """Organisers first, and each in order of seniority."""
        in_turn = (F("organiser_since").asc(nulls_last=True), "joined_at", "pk")
        return self.filter(status=Member.Status.IN, user__is_active=True).order_by(*in_turn)


class Member(models.Model):
    class Status(models.TextChoices):
        IN = "in"
        LEFT = "left"
        REMOVED = "removed"

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    status = models.CharField(max_length=10, choices=Status, default=Status.IN)
    joined_at = models.DateTimeField(default=site_time.now)
    organiser_since = models.DateTimeField(null=True, blank=True)
    seen_at = models.DateTimeField(null=True, blank=True, help_text="On the club's page.")

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_member_a_user")]

    def __str__(self) -> str:
        return f"Member {self.pk}"

    def was_here_since(self, then: datetime) -> bool:
        return (self.seen_at or self.joined_at) > then

    def has_vanished(self) -> bool:
        return self.has_been_away(GUEST_AWAY if self.user.is_guest else MEMBER_AWAY)

    def has_been_away(self, length: timedelta) -> bool:
        """From the whole site, and not only from the club's page."""
        then = site_time.now() - length
        return not (self.was_here_since(then) or self.user.devices.filter(seen_at__gt=then))

    def may_oust(self, other: "Member") -> bool:
        """For an organiser. Nobody takes the club from whoever made them one."""
        own, theirs = self.organiser_since, other.organiser_since
        is_junior = theirs is None or (own is not None and own <= theirs)
        return is_junior or other.has_been_away(GONE_FOR_GOOD)


def organisers_among(current: list[Member]) -> list[Member]:
    """The most senior first. If all have gone, the member of longest standing steps in.

    While all have vanished, so does the first who still comes. That is no newcomer, or anyone
    with the link could take over a club that is only resting.
    """
    organisers = [member for member in current if member.organiser_since] or current[:1]
    if not all(member.has_vanished() for member in organisers):
        return organisers
    then = site_time.now() - GUEST_AWAY
    regulars = [each for each in current if each.joined_at <= then and each.was_here_since(then)]
    return organisers + regulars[:1]


class ClubMatchQuerySet(models.QuerySet["ClubMatch"]):
    def of_evenings(self) -> "ClubMatchQuerySet":
        """Without a league's matches over days, which no evening lists, shows or waits for."""
        return self.filter(Q(league=None) | Q(is_dealt=True))


class ClubMatch(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="matches", db_index=False)
    is_dealt = models.BooleanField(default=False, help_text="It is one of several tables.")
    league = models.ForeignKey(
        "clubs.League", models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = ClubMatchQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["club", "ended_at"], name="matches_of_a_club")]

    def __str__(self) -> str:
        return f"Club match {self.pk}"
