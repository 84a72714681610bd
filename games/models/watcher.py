"""People at a match who have no seat."""

from django.conf import settings
from django.db import models

from games import site_time
from games.models.match import Match
from games.models.seat import Seat


class BenchPlace(models.Model):
    """A watcher who has given their name."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="bench", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="bench_places")
    joined_at = models.DateTimeField(default=site_time.now)
    next_since = models.DateTimeField(null=True, blank=True, help_text="If they want a seat.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="one_bench_place")]

    def __str__(self) -> str:
        return f"Bench place {self.pk}"


class SeatRequest(models.Model):
    """A watcher would like a seat that a bot plays, or says that a guest's seat is their own."""

    class Answer(models.TextChoices):
        GRANTED = "granted"
        REFUSED = "refused"
        LAPSED = "lapsed"

    match = models.ForeignKey(Match, models.CASCADE, related_name="requests")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seat_requests")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    is_own = models.BooleanField(default=False)
    vouched_by = models.ForeignKey(
        Seat,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="First of two.",
    )
    created_at = models.DateTimeField(default=site_time.now)
    answer = models.CharField(max_length=10, choices=Answer, blank=True)

    def __str__(self) -> str:
        return f"Request {self.pk}"


class Ban(models.Model):
    """The host has sent them away from the lobby or the bench."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="bans", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="bans")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="one_ban")]

    def __str__(self) -> str:
        return f"Ban {self.pk}"
