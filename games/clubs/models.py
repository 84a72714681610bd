from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from games import codes
from games.models import Match, Pace, Participation


def new_code() -> str:
    return codes.new(codes.CLUB_LENGTH)


class Club(models.Model):
    """Whoever changes its members, season or scores locks this row."""

    LONGEST_NAME = 40
    MOST_OPEN = 60  # matches

    code = models.CharField(max_length=12, unique=True, default=new_code)
    name = models.CharField(max_length=LONGEST_NAME)
    created_at = models.DateTimeField(default=timezone.now)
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


class FormerCode(models.Model):
    """A link that was replaced. It still leads members to their club, and nobody else."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="former_codes")
    code = models.CharField(max_length=12, unique=True)

    def __str__(self) -> str:
        return self.code


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> "MemberQuerySet":
        """The organiser comes first, so the office passes on by itself when they go."""
        in_turn = (F("organiser_since").desc(nulls_last=True), "joined_at", "pk")
        return self.filter(status=Member.Status.IN, user__is_active=True).order_by(*in_turn)


class Member(models.Model):
    class Status(models.TextChoices):
        IN = "in"
        LEFT = "left"
        REMOVED = "removed"

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    status = models.CharField(max_length=10, choices=Status, default=Status.IN)
    joined_at = models.DateTimeField(default=timezone.now)
    organiser_since = models.DateTimeField(null=True, blank=True)
    seen_at = models.DateTimeField(null=True, blank=True, help_text="On the club's page.")

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_member_a_user")]

    def __str__(self) -> str:
        return f"Member {self.pk}"


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveSmallIntegerField(default=1)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="one_season_a_number")
        ]

    def __str__(self) -> str:
        return f"Season {self.number}"


class ClubMatch(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="matches", db_index=False)
    is_dealt = models.BooleanField(default=False, help_text="It is one of several tables.")
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["club", "ended_at"], name="matches_of_a_club")]

    def __str__(self) -> str:
        return f"Club match {self.pk}"


class Entry(models.Model):
    """They were in the club when its match's first round was resolved, so it counts for them."""

    participation = models.OneToOneField(
        Participation, models.CASCADE, primary_key=True, related_name="+"
    )
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"Entry {self.pk}"


class Result(models.Model):
    """What one match brought one member."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="results", db_index=False)
    season = models.ForeignKey(Season, models.CASCADE, related_name="results")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="results", db_index=False)
    rank = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "match"], name="counts_once")]
        indexes = [models.Index(fields=["club", "at"], name="results_of_tonight")]

    def __str__(self) -> str:
        return f"Result {self.pk}"


class Standing(models.Model):
    """The sum of a member's results in a season, so that no page has to add them up."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="standings")
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    points = models.PositiveIntegerField(default=0)
    is_champion = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "member"], name="one_standing")]
        indexes = [models.Index(fields=["season"], condition=Q(is_champion=True), name="champions")]

    def __str__(self) -> str:
        return f"Standing {self.pk}"


class Moment(models.Model):
    """A record of the club's, when it was set."""

    class Kind(models.TextChoices):
        POT = "pot"
        ROUND = "round"
        WIN = "win"

    club = models.ForeignKey(Club, models.CASCADE, related_name="moments")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="moments")
    kind = models.CharField(max_length=10, choices=Kind)
    points = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.kind
