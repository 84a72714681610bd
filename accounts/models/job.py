from django.db import models
from django.utils import timezone

from accounts.models.user import User


class AccountJob(models.Model):
    """Work on an account that takes many transactions. The row stays until all of it is done."""

    class Kind(models.TextChoices):
        MERGE = "merge"  # a guest has signed in
        CLOSE = "close"  # an account was deleted or deactivated

    user = models.ForeignKey(User, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=10, choices=Kind)
    into = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="incoming_merges"
    )
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(db_index=True, help_text="When the background takes it over.")

    def __str__(self) -> str:
        return self.kind
