"""Rows that have served their purpose."""

from datetime import datetime

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from accounts.models import Code, Letter, RateLimitCount


def clean_up(long_ago: datetime) -> None:
    SessionStore.clear_expired()
    Code.objects.filter(expires_at__lt=timezone.now()).delete()
    RateLimitCount.objects.filter(expires_at__lt=timezone.now()).delete()
    Letter.objects.filter(due_at=None, created_at__lt=long_ago).delete()
