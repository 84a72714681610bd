from django.db import models

from games.models.seat import Seat


class Script(models.Model):
    """A bot's cards, where they were settled before the match. They are secrets like any hand."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="script")
    rounds = models.JSONField(help_text="For each, ten cards and then any showdown picks.")
    earlier = models.JSONField(default=list, help_text="Orders that the player may study first.")

    def __str__(self) -> str:
        return f"Script {self.pk}"
