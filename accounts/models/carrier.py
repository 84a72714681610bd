from django.db import models


class Carrier(models.Model):
    """How sending by mail, or by push, has gone lately."""

    class Name(models.TextChoices):
        MAIL = "mail"
        PUSH = "push"

    class Cause(models.TextChoices):
        UNREACHABLE = "unreachable"
        SIGN_IN = "sign-in"  # it does not believe that we are who we say
        REFUSED = "refused"

    name = models.CharField(max_length=10, choices=Name, primary_key=True)
    worked_at = models.DateTimeField(null=True, blank=True, help_text="The last delivery.")
    # These are empty while it works.
    failing_since = models.DateTimeField(null=True, blank=True)
    failed_at = models.DateTimeField(null=True, blank=True)
    cause = models.CharField(max_length=12, choices=Cause, blank=True)
    reason = models.TextField(blank=True, help_text="As in the log, so it names nobody.")

    def __str__(self) -> str:
        return self.name
