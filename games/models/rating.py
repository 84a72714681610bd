from django.conf import settings
from django.db import models

FIRST_MU = 25.0


class Rating(models.Model):
    """A member's skill as openskill estimates it."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="rating"
    )
    mu = models.FloatField(default=FIRST_MU, db_index=True)
    sigma = models.FloatField(default=FIRST_MU / 3)
    matches = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.points)

    @property
    def points(self) -> int:
        """The figure that players see. It leaves sigma out, so that losing never raises it."""
        return round(1000 + 20 * (self.mu - FIRST_MU))
