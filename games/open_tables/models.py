from django.conf import settings
from django.db import models

from games import site_time
from games.models import Match


class Queue(models.Model):
    """One row. Whoever looks for a table locks it, so that people who press at once take turns."""

    def __str__(self) -> str:
        return "The queue"


class WalkOut(models.Model):
    """Someone has left strangers to play on without them."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="walk_outs", db_index=False
    )
    match = models.ForeignKey(Match, models.CASCADE, related_name="walk_outs")
    at = models.DateTimeField(default=site_time.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "match"], name="one_walk_out")]

    def __str__(self) -> str:
        return f"Walk-out {self.pk}"
