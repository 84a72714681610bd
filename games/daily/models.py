from django.conf import settings
from django.db import models

from games.daily.puzzles.days import Puzzle, Rival
from games.models import Match


class Day(models.Model):
    """It is stored, so that no upgrade changes a day under its players."""

    date = models.DateField(primary_key=True)
    colours = models.JSONField(help_text="The rivals'.")
    cards = models.JSONField(help_text="A secret, but for the rounds to be studied.")

    def __str__(self) -> str:
        return self.date.isoformat()

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle(**self.cards | {"rivals": [Rival(**each) for each in self.cards["rivals"]]})


class Attempt(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_attempts", db_index=False
    )
    day = models.ForeignKey(Day, models.PROTECT, related_name="attempts")
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    is_practice = models.BooleanField(default=False)
    percent = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Of the best.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "is_practice", "day"], name="one_attempt_a_day")
        ]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"
