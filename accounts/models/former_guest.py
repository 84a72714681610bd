from django.db import models
from django.utils import timezone

from accounts.models.user import User


class FormerGuest(models.Model):
    """Where a guest's matches went, for telling the browsers that still have their cookie."""

    cookie = models.CharField(max_length=40, primary_key=True, help_text="It opens nothing now.")
    successor = models.ForeignKey(User, models.CASCADE, related_name="former_guests")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Now {self.successor}"
