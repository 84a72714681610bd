from datetime import timedelta

from django.db import models
from django.utils import timezone

from accounts.models.user import User


class FormerName(models.Model):
    """A username that a member has changed, by which the owner finds an account that is stolen."""

    KEPT_FOR = timedelta(days=90)
    MOST = 10  # a member. The oldest stay, so that a thief cannot push the true one out.

    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    name = models.TextField()
    name_key = models.TextField(help_text="For finding a part of it.")
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
