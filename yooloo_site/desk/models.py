"""What the processes of a site know in common about the things that may need its owner."""

from django.db import models


class Alarm(models.Model):
    """A check that has gone bad, until it has been well for a while."""

    check_name = models.CharField(max_length=20, primary_key=True)
    bad_since = models.DateTimeField(null=True, help_text="Empty while it is not bad.")
    well_since = models.DateTimeField(null=True, help_text="Empty while it is not well.")
    is_told = models.BooleanField(default=False)
    is_dismissed = models.BooleanField(default=False, help_text="From the home page.")

    def __str__(self) -> str:
        return self.check_name


class Sighting(models.Model):
    """When a process last met a trouble that the others may not see."""

    class Trouble(models.TextChoices):
        DISK = "disk"
        REDIS = "redis"
        OVERLOAD = "overload"

    trouble = models.CharField(max_length=20, choices=Trouble, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.trouble


class Certificate(models.Model):
    """What the public address showed when it was last asked."""

    origin = models.CharField(max_length=300, primary_key=True)
    expires_at = models.DateTimeField()
    overdue_at = models.DateTimeField(help_text="By then it should long have been renewed.")

    def __str__(self) -> str:
        return self.origin
