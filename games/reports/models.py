from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts import names
from games import site_time
from games.models import ChatMessage

USER = settings.AUTH_USER_MODEL


class Decision(models.Model):
    """An entry in the owner's log. Undoing it leaves the entry, and opens its reports again."""

    KEPT_FOR = timedelta(days=365)
    LONGEST_REASON = 300

    class Kind(models.TextChoices):
        DISMISS = "dismiss", _("Reports dismissed")
        DISMISS_FILED = "dismiss_filed", _("Their own reports dismissed")
        REMOVE_LINE = "remove_line", _("Line removed")
        RESET_NAME = "reset_name", _("Name reset")
        SILENCE = "silence", _("Silenced")
        SUSPEND = "suspend", _("Suspended")

    DISMISSALS = (Kind.DISMISS, Kind.DISMISS_FILED)

    kind = models.CharField(max_length=20, choices=Kind)
    person = models.ForeignKey(USER, models.CASCADE, related_name="decisions")
    name = models.CharField(max_length=names.MAX_LENGTH, blank=True, help_text="That was reset.")
    new_name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    line = models.ForeignKey(ChatMessage, models.SET_NULL, null=True, blank=True, related_name="+")
    until = models.DateTimeField(null=True, blank=True)
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    by = models.ForeignKey(USER, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=site_time.now)
    undone_by = models.ForeignKey(USER, models.CASCADE, null=True, blank=True, related_name="+")
    undone_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def is_lifted(self) -> bool:
        """A suspension also ends when the account is given back, or let in through the admin."""
        return self.kind == self.Kind.SUSPEND and not self.person.is_suspended


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> "ReportQuerySet":
        return self.filter(decision=None)


class Report(models.Model):
    KEPT_FOR = timedelta(days=90)

    class Kind(models.TextChoices):
        NAME = "name"
        LINE = "line"

    kind = models.CharField(max_length=10, choices=Kind)
    person = models.ForeignKey(USER, models.CASCADE, related_name="reports")
    name = models.CharField(max_length=names.MAX_LENGTH, blank=True, help_text="Theirs, then.")
    line = models.ForeignKey(ChatMessage, models.SET_NULL, null=True, blank=True, related_name="+")
    reporter = models.ForeignKey(
        USER, models.SET_NULL, null=True, blank=True, related_name="reports_filed"
    )
    at = models.DateTimeField(default=site_time.now)
    decision = models.ForeignKey(
        Decision, models.CASCADE, null=True, blank=True, related_name="reports"
    )

    objects = ReportQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Report {self.pk}"


class Quote(models.Model):
    """A reported line, or one near it, as it was then."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="quotes")
    line = models.ForeignKey(
        ChatMessage, models.SET_NULL, null=True, blank=True, related_name="quotes"
    )
    author = models.ForeignKey(USER, models.SET_NULL, null=True, blank=True, related_name="quotes")
    name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    text = models.CharField(max_length=ChatMessage.LONGEST)
    is_reported = models.BooleanField()

    def __str__(self) -> str:
        return f"Quote {self.pk}"
