from django.conf import settings
from django.db import models

from games.models.match import Match
from games.models.seat import Seat


class Participation(models.Model):
    """Who held a seat, and when. The first ones are made as the first round is resolved."""

    class Ending(models.TextChoices):
        LEFT = "left"
        REMOVED = "removed"

    match = models.ForeignKey(Match, models.CASCADE, related_name="participations")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="participations")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="participations"
    )
    as_member = models.BooleanField(help_text="Whether they had an account when it began.")
    first_round = models.PositiveSmallIntegerField()
    last_round = models.PositiveSmallIntegerField(null=True, blank=True, help_text="If they went.")
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    when_removed = models.JSONField(null=True, blank=True, help_text="Each seat's total then.")
    when_removing = models.JSONField(default=list, help_text="The same, at each removal.")

    def __str__(self) -> str:
        return f"Participation {self.pk}"
