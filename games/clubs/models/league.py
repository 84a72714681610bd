from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts import zones
from games import site_time
from games.clubs.models.club import Club, Member
from games.clubs.rules.matchdays import Rhythm
from games.models import Seat
from games.models.house_rules import WithHouseRules


class LeagueQuerySet(models.QuerySet["League"]):
    def running(self) -> "LeagueQuerySet":
        return self.filter(ended_at=None)

    def wake(self) -> None:
        """Have the background look at them as soon as it can."""
        self.running().update(due_at=site_time.now())


class League(WithHouseRules):
    """Whoever changes it, its players or its matchdays locks its club."""

    LONGEST_NAME = 30
    MOST_MATCHDAYS = 52

    class Every(models.IntegerChoices):
        DAY = 1, _("Every day")
        THREE_DAYS = 3, _("Every three days")
        WEEK = 7, _("Every week")
        TWO_WEEKS = 14, _("Every two weeks")
        GAME_NIGHT = 0, _("At game nights")

    club = models.ForeignKey(Club, models.CASCADE, related_name="leagues")
    name = models.CharField(max_length=LONGEST_NAME)
    edition = models.PositiveSmallIntegerField(default=1, help_text="Another season adds one.")
    length = models.PositiveSmallIntegerField(help_text="How many matchdays.")
    rounds = models.PositiveSmallIntegerField()
    table_size = models.PositiveSmallIntegerField()
    every = models.PositiveSmallIntegerField(choices=Every)
    next_on = models.DateField(help_text="The local date of the first matchday not yet begun.")
    hour = models.PositiveSmallIntegerField()
    zone = models.CharField(max_length=60)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When the background looks.")
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = LeagueQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=Q(ended_at=None), name="one_league_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return self.name if self.edition == 1 else f"{self.name} ({self.edition})"

    @property
    def rhythm(self) -> Rhythm | None:
        """None if it is dealt only at game nights."""
        if not self.every:
            return None
        rhythm = Rhythm(self.next_on, self.hour, self.every, zones.named(self.zone))
        return rhythm.caught_up(site_time.now())

    def roster(self) -> dict[int, int]:
        """Who is dealt from now on: the id of each player's user, by the player's own."""
        players = self.players.filter(is_in=True, member__in=self.club.members.current())
        return dict(players.order_by("pk").values_list("pk", "member__user"))


class Player(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="players", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="league_places")
    is_in = models.BooleanField(default=True, help_text="Whoever drops out keeps their points.")
    is_taken_out = models.BooleanField(default=False, help_text="By an organiser.")
    is_listed = models.BooleanField(default=False, help_text="In the table with which it ended.")
    is_champion = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "member"], name="plays_once")]

    def __str__(self) -> str:
        return f"Player {self.pk}"


class MatchdayQuerySet(models.QuerySet["Matchday"]):
    def to_come(self) -> "MatchdayQuerySet":
        return self.filter(starts_at=None)

    def open(self) -> "MatchdayQuerySet":
        return self.filter(starts_at__isnull=False, is_closed=False)


class Matchday(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="matchdays", db_index=False)
    number = models.PositiveSmallIntegerField()
    plan = models.JSONField(default=list, help_text="Players' ids by table, until it begins.")
    starts_at = models.DateTimeField(null=True, blank=True, help_text="Once it has begun.")
    ends_at = models.DateTimeField(null=True, blank=True)
    remind_at = models.DateTimeField(null=True, blank=True, help_text="Until that is done.")
    is_live = models.BooleanField(default=False)
    is_closed = models.BooleanField(default=False)

    objects = MatchdayQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["league", "number"], name="one_matchday_a_number")
        ]

    def __str__(self) -> str:
        return f"Matchday {self.number}"

    @property
    def planned(self) -> set[int]:
        return {player for table in self.plan for player in table}


class Fixture(models.Model):
    """A player's place on a matchday that has begun, and what it brought."""

    matchday = models.ForeignKey(Matchday, models.CASCADE, related_name="fixtures", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="fixtures")
    table = models.PositiveSmallIntegerField()
    # Not a user, since a seat follows a guest who signs in.
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    rank = models.PositiveSmallIntegerField(null=True, blank=True, help_text="If they played.")
    points = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Once it is over.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["matchday", "player"], name="one_table_a_matchday")
        ]

    def __str__(self) -> str:
        return f"Fixture {self.pk}"
