from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games import site_time
from games.models.match import Match


class Reaction(models.TextChoices):
    """These are sent and never stored."""

    HA = "ha", _("Ha!")
    OUCH = "ouch", _("Ouch!")
    NICE = "nice", _("Nice!")
    MINE = "mine", _("Mine!")
    HMM = "hmm", _("Hmm…")


class ChatMessage(models.Model):
    """One line of table talk."""

    LONGEST = 200

    match = models.ForeignKey(Match, models.CASCADE, related_name="lines")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lines")
    text = models.CharField(max_length=LONGEST)
    place = models.PositiveSmallIntegerField(help_text="How far its author had got: 13 a round.")
    is_removed = models.BooleanField(default=False, help_text="By the site's owner.")
    created_at = models.DateTimeField(default=site_time.now)

    def __str__(self) -> str:
        return f"Chat message {self.pk}"
