from django.db import models

from games.models.seat import Seat


class Script(models.Model):
    """A bot's settled cards, or what a double has learned. They are secrets like any hand."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="script")
    rounds = models.JSONField(help_text="For each, ten cards and then any showdown picks.")
    earlier = models.JSONField(default=list, help_text="Orders that the player may study first.")
    learned = models.JSONField(default=list, help_text="A person's orders, by match, to imitate.")

    def __str__(self) -> str:
        return f"Script {self.pk}"
