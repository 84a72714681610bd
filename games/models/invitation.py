from django.conf import settings
from django.db import models

from games import site_time
from games.models.match import Match


class Invitation(models.Model):
    """While it is open, a seat is kept for the invitee, and points to it."""

    class Answer(models.TextChoices):
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"  # by the host, or because the match was given up
        LAPSED = "lapsed"  # the others went on, or its time ran out

    match = models.ForeignKey(Match, models.CASCADE, related_name="invitations")
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="invitations_sent"
    )
    to = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    created_at = models.DateTimeField(default=site_time.now)
    answer = models.CharField(max_length=10, choices=Answer, blank=True)
    answered_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Invitation {self.pk}"
