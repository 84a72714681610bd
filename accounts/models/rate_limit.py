from django.db import models


class RateLimitCount(models.Model):
    """How often someone has done something that is rate-limited, in one window of time."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
