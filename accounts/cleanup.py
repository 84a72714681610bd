"""Rows that have served their purpose."""

from datetime import datetime

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from accounts import features, guests
from accounts.models import Code, FormerGuest, FormerName, OutgoingMessage, RateLimitCount, SentForm


def clean_up(long_ago: datetime) -> None:
    SessionStore.clear_expired()
    Code.objects.filter(expires_at__lt=timezone.now()).delete()
    RateLimitCount.objects.filter(expires_at__lt=timezone.now()).delete()
    OutgoingMessage.objects.filter(due_at=None, created_at__lt=long_ago).delete()
    FormerGuest.objects.filter(created_at__lt=timezone.now() - guests.COOKIE_AGE).delete()
    FormerName.objects.filter(changed_at__lt=timezone.now() - FormerName.KEPT_FOR).delete()
    SentForm.objects.filter(created_at__lt=timezone.now() - SentForm.KEPT_FOR).delete()
    features.call("clear_away")
