from datetime import timedelta

from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """A form that has arrived, and what it was answered: see yooloo_site/repeats.py."""

    KEPT_FOR = timedelta(hours=1)
    MOST = 20_000  # past that, the oldest go early

    digest = models.CharField(max_length=64, unique=True)
    answer = models.TextField(blank=True, help_text="Encrypted. Empty until there is one.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.digest
