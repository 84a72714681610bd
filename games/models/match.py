from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import codes, rules

DAY = 24 * 60 * 60
BENCH_STAYS = timedelta(hours=1)


class Pace(models.IntegerChoices):
    """Seconds to sort."""

    LIVE_30 = 30, _("30 seconds")
    LIVE_60 = 60, _("60 seconds")
    LIVE_90 = 90, _("90 seconds")
    NO_CLOCK = 0, _("No clock")
    ONE_DAY = DAY, _("1 day")
    THREE_DAYS = 3 * DAY, _("3 days")


class Series(models.Model):
    """A match and the revenges that follow from it. Whoever adds one locks this row."""

    length = models.PositiveIntegerField(default=1, help_text="How many matches.")

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"Series {self.pk}"


class Match(models.Model):
    MIN_SEATS = 3
    LENGTHS = (1, 3, 5, 10)

    class State(models.TextChoices):
        LOBBY = "lobby"
        PLAYING = "playing"
        FINISHED = "finished"  # once the first player has turned over the last card
        ABANDONED = "abandoned"
        CLOSED = "closed"  # a lobby that never started, or a challenge that came to nothing

    class Kind(models.TextChoices):
        ORDINARY = "ordinary"
        # One person against bots. These get no ranks, and so count nowhere.
        DAILY = "daily"
        PRACTICE = "practice"

    code = models.CharField(max_length=12, unique=True, default=codes.new)
    state = models.CharField(max_length=10, choices=State, default=State.LOBBY)
    length = models.PositiveSmallIntegerField(default=10, help_text="How many rounds.")
    pace = models.PositiveIntegerField(choices=Pace, default=Pace.LIVE_90)
    rules_version = models.PositiveSmallIntegerField(default=rules.VERSION)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.ORDINARY)
    together = models.BooleanField(default=False, help_text="A tap turns a trick for everyone.")
    talk = models.BooleanField(default=True)

    is_challenge = models.BooleanField(default=False)
    rematch_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="revenges"
    )
    series = models.ForeignKey(
        Series, models.PROTECT, null=True, blank=True, related_name="matches", db_index=False
    )
    series_number = models.PositiveIntegerField(default=1)

    round_number = models.PositiveSmallIntegerField(default=0, help_text="The latest round dealt.")
    version = models.PositiveIntegerField(default=0, help_text="Puts pushes in order.")
    # Noted here, so that a table which has none of these need not ask.
    asked_at = models.DateTimeField(null=True, blank=True, help_text="The oldest open request.")
    bench_size = models.PositiveSmallIntegerField(default=0)
    lines_said = models.PositiveSmallIntegerField(default=0)

    created_at = models.DateTimeField(default=timezone.now)
    moved_at = models.DateTimeField(default=timezone.now, help_text="A person's latest move.")
    deadline = models.DateTimeField(null=True, blank=True)
    clock_waits = models.BooleanField(default=False, help_text="Until everyone is at the table.")
    turn_at = models.DateTimeField(null=True, blank=True, help_text="A trick turns by itself.")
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
        indexes = [models.Index(fields=["series", "series_number"], name="along_a_series")]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    @property
    def in_lobby(self) -> bool:
        return self.state == self.State.LOBBY

    @property
    def has_begun(self) -> bool:
        """Not told by the round number: a challenge that is closed has been dealt."""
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

    @property
    def is_played_over_days(self) -> bool:
        """Whether its players have to be told when it is their move."""
        return self.is_slow or self.clock_waits

    @property
    def turns_together(self) -> bool:
        return self.together and not self.is_played_over_days

    @property
    def has_a_bench(self) -> bool:
        """Not for long after the end, or the link to a result would be a key to every revenge."""
        is_recent = self.ended_at is None or timezone.now() - self.ended_at < BENCH_STAYS
        return is_recent and not self.is_solo

    @property
    def is_solo(self) -> bool:
        return self.kind != self.Kind.ORDINARY

    @property
    def is_daily(self) -> bool:
        return self.kind == self.Kind.DAILY
