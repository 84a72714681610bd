from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone

from accounts.models.user import User


class Device(models.Model):
    """A browser in which someone is signed in. Its pushes end with its session."""

    session = models.OneToOneField(Session, models.CASCADE, related_name="device")
    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    browser = models.CharField(max_length=20, blank=True)
    system = models.CharField(max_length=20, blank=True)
    seen_at = models.DateTimeField(default=timezone.now, help_text="Noted once a day.")

    push_endpoint = models.TextField(blank=True)
    push_keys = models.JSONField(default=dict, blank=True)
    push_host = models.TextField(blank=True, help_text="The name by which it knows this site.")

    def __str__(self) -> str:
        return " · ".join(filter(None, [self.browser, self.system]))

    @property
    def is_push_refused(self) -> bool:
        """Its push service has ended the subscription, which the browser may still believe in."""
        return bool(self.push_keys) and not self.push_endpoint
