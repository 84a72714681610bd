from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q

from games import site_time
from games.clubs.models.club import Club, Member
from games.clubs.rules.form import Tally
from games.models import Match, Participation


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveSmallIntegerField(default=1)
    ended_at = models.DateTimeField(null=True, blank=True)
    by_points = models.BooleanField(default=False, help_text="It ended before there was form.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="one_season_a_number")
        ]

    def __str__(self) -> str:
        return f"Season {self.number}"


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
    rounds = models.PositiveSmallIntegerField(default=10, help_text="Its weight.")
    at = models.DateTimeField(default=site_time.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "match"], name="counts_once")]
        indexes = [models.Index(fields=["club", "at"], name="results_of_tonight")]

    def __str__(self) -> str:
        return f"Result {self.pk}"

    @property
    def tally(self) -> Tally:
        return Tally.of(self.rank, self.points, self.rounds)


class Standing(models.Model):
    """The sum of a member's results in a season, so that no page has to add them up."""

    SUMS = ("matches", "wins", "points", "rounds", "weighted")  # those of a Tally

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="standings")
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    points = models.PositiveIntegerField(default=0)
    rounds = models.PositiveIntegerField(default=0)
    weighted = models.PositiveIntegerField(default=0)
    is_champion = models.BooleanField(default=False)
    is_listed = models.BooleanField(default=True, help_text="Not if they had left when it ended.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "member"], name="one_standing")]
        indexes = [models.Index(fields=["season"], condition=Q(is_champion=True), name="champions")]

    def __str__(self) -> str:
        return f"Standing {self.pk}"

    @property
    def tally(self) -> Tally:
        return Tally(*(getattr(self, name) for name in self.SUMS))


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


class Ruling(models.Model):
    """What an organiser has done to the standings, for every member to see."""

    class Kind(models.TextChoices):
        STRUCK = "struck"
        PUT_BACK = "put back"
        MADE_ONE = "made one"
        TAKEN_OUT = "taken out"  # of a league
        CALLED_OFF = "called off"

    club = models.ForeignKey(Club, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=10, choices=Kind)
    by = models.ForeignKey(Member, models.CASCADE, related_name="rulings")
    at = models.DateTimeField(default=site_time.now)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    league = models.ForeignKey(
        "clubs.League", models.CASCADE, null=True, blank=True, related_name="rulings"
    )
    of_a_rival = models.BooleanField(default=False, help_text="Both were playing in the league.")
    # Who was taken out, or the two who were made one.
    member = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    guest = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    def __str__(self) -> str:
        return self.kind

    @classmethod
    def spares_its_match(cls, field: str = "match") -> Q:
        """A condition on rows that belong to a match: it is not struck."""
        return ~Q(Exists(cls.objects.filter(match=OuterRef(field), kind=cls.Kind.STRUCK)))
