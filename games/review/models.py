from django.db import models

from games.models import Seat


class Analysis(models.Model):
    """A player's figures in a finished match, stored when first asked for.

    They follow from the cards, so a row can be deleted at any time. But a profile asks for twenty
    matches at once, and each takes as long to work out as several pages.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    rounds = models.JSONField(help_text="Those that they sorted themselves.")

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis {self.pk}"
