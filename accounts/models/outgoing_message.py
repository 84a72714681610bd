from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models.device import Device
from accounts.models.user import User


class OutgoingMessage(models.Model):
    """One mail or push, from when it is written until it has gone out."""

    user = models.ForeignKey(User, models.CASCADE, related_name="outgoing_messages")
    topic = models.CharField(max_length=80, help_text="What it is about, so it is written once.")
    names = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="named_in_messages"
    )
    subject = models.TextField()
    body = models.TextField()

    address = models.EmailField(blank=True)
    unsubscribe_url = models.TextField(blank=True)
    device = models.ForeignKey(
        Device, models.CASCADE, null=True, blank=True, help_text="For a push, and no mail."
    )
    path = models.TextField(blank=True, help_text="Where a tap on a push leads.")
    is_urgent = models.BooleanField(default=False, help_text="The push wakes a dozing phone.")
    stale_at = models.DateTimeField(
        null=True, blank=True, help_text="When the push is no longer worth showing."
    )

    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(
        null=True, db_index=True, help_text="Empty once it is dealt with."
    )
    attempts = models.PositiveSmallIntegerField(default=0)
    failure = models.TextField(blank=True, db_default="", help_text="Why it was given up.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "topic"], condition=Q(device=None), name="one_mail_a_topic"
            ),
            models.UniqueConstraint(fields=["device", "topic"], name="one_push_a_topic"),
        ]

    def __str__(self) -> str:
        return self.topic
