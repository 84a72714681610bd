from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import codes, rules

DAY = 24 * 60 * 60


class Pace(models.IntegerChoices):
    """Seconds to sort."""

    LIVE_30 = 30, _("30 seconds")
    LIVE_60 = 60, _("60 seconds")
    LIVE_90 = 90, _("90 seconds")
    NO_CLOCK = 0, _("No clock")
    ONE_DAY = DAY, _("1 day")
    THREE_DAYS = 3 * DAY, _("3 days")


class Match(models.Model):
    MIN_SEATS = 3
    LENGTHS = (1, 3, 5, 10)

    class State(models.TextChoices):
        LOBBY = "lobby"
        PLAYING = "playing"
        FINISHED = "finished"  # once the first player has turned over the last card
        ABANDONED = "abandoned"
        CLOSED = "closed"  # a lobby that never started

    code = models.CharField(max_length=12, unique=True, default=codes.new)
    state = models.CharField(max_length=10, choices=State, default=State.LOBBY)
    length = models.PositiveSmallIntegerField(default=10, help_text="How many rounds.")
    pace = models.PositiveIntegerField(choices=Pace, default=Pace.LIVE_90)
    rules_version = models.PositiveSmallIntegerField(default=rules.VERSION)
    rematch_of = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="revenge"
    )
    round_number = models.PositiveSmallIntegerField(default=0, help_text="The latest round dealt.")
    version = models.PositiveIntegerField(default=0, help_text="Puts pushes in order.")

    created_at = models.DateTimeField(default=timezone.now)
    moved_at = models.DateTimeField(default=timezone.now, help_text="A person's latest move.")
    deadline = models.DateTimeField(null=True, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When the sweeper looks.")
    ended_at = models.DateTimeField(null=True, blank=True)
    ended_by_owner = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.CheckConstraint(
                condition=models.Q(round_number__lte=models.F("length")), name="no_extra_round"
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    @property
    def in_lobby(self) -> bool:
        return self.state == self.State.LOBBY

    @property
    def has_begun(self) -> bool:
        """Not told by the round number: a revenge keeps that when it falls back to the lobby."""
        return self.state not in (self.State.LOBBY, self.State.CLOSED)

    @property
    def is_playing(self) -> bool:
        return self.state == self.State.PLAYING

    @property
    def is_finished(self) -> bool:
        return self.state == self.State.FINISHED

    @property
    def was_given_up(self) -> bool:
        return self.state in (self.State.ABANDONED, self.State.CLOSED)

    @property
    def has_ended(self) -> bool:
        return self.is_finished or self.was_given_up

    @property
    def is_slow(self) -> bool:
        return self.pace >= DAY
