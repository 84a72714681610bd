"""What the processes of a site know in common about its upkeep. Each table has one row."""

from django.db import models


class BackupSchedule(models.Model):
    """When the site backs itself up next, and how that went last time."""

    due_at = models.DateTimeField()
    is_asked_for = models.BooleanField(default=False)
    # Renewed by the process that is at it, so that another takes over if that one dies.
    claimed_until = models.DateTimeField(null=True)
    made_at = models.DateTimeField(null=True)
    kept = models.PositiveSmallIntegerField(default=0)
    failed_at = models.DateTimeField(null=True)
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Backup due at {self.due_at.isoformat()}"


class KeyFingerprint(models.Model):
    """Tells whether a secret key is the site's, and gives nothing of it away."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest
