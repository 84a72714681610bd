from django.db import models


class Heartbeat(models.Model):
    """One row: when a server last ran. It tells the next one how long the site was down."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
