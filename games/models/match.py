from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games import codes, rules, site_time
from games.models import state as states
from games.models.house_rules import WithHouseRules
from games.models.state import State
from games.rules.clock import Clock, NoClock, Paused, Running, Stopped, Waiting

DAY = 24 * 60 * 60
BENCH_STAYS = timedelta(hours=1)
CLOCKS: dict[type[Clock], str] = {
    NoClock: "none",
    Waiting: "waiting",
    Running: "running",
    Paused: "paused",
    Stopped: "stopped",
}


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


class Match(WithHouseRules):
    LENGTHS = (1, 3, 5, 10)
    CLOCK_FIELDS = ("clock_state", "deadline", "paused_with")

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
    for_fun = models.BooleanField(default=False, help_text="It counts for nobody.")
    has_host = models.BooleanField(default=True, help_text="Not if the site has dealt it.")
    is_listed = models.BooleanField(default=False, help_text="Anyone may find it and sit down.")
    among_strangers = models.BooleanField(default=False, help_text="Someone came by the list.")
    day = models.DateField(null=True, blank=True, help_text="Which daily table it is.")

    title = models.CharField(max_length=40, blank=True, help_text="Its league's.")
    ends_by = models.DateTimeField(
        null=True, blank=True, help_text="Then stand-ins play what is left."
    )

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

    created_at = models.DateTimeField(default=site_time.now)
    moved_at = models.DateTimeField(default=site_time.now, help_text="A person's latest move.")
    # These three hold `clock`.
    clock_state = models.CharField(max_length=10, default=CLOCKS[NoClock])
    deadline = models.DateTimeField(null=True, blank=True, help_text="While the clock runs.")
    paused_with = models.DurationField(null=True, blank=True, help_text="The time that is left.")
    turn_at = models.DateTimeField(null=True, blank=True, help_text="A trick turns by itself.")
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
        indexes = [
            models.Index(fields=["series", "series_number"], name="along_a_series"),
            models.Index(fields=["id"], condition=models.Q(is_listed=True), name="listed"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    def move_to(self, state: State) -> None:
        assert state in states.MOVES[self.state], f"{self.state} cannot become {state}"
        self.state, self.ended_at = state, None if state in states.MOVES else site_time.now()
        self.save(update_fields=["state", "ended_at"])

    @property
    def clock(self) -> Clock:
        if self.deadline:
            return Running(self.deadline)
        if self.paused_with is not None:
            return Paused(self.paused_with)
        return next(kind() for kind, name in CLOCKS.items() if name == self.clock_state)

    @clock.setter
    def clock(self, clock: Clock) -> None:
        self.clock_state = CLOCKS[type(clock)]
        self.deadline = clock.deadline if isinstance(clock, Running) else None
        self.paused_with = clock.left if isinstance(clock, Paused) else None

    @property
    def is_paused(self) -> bool:
        return isinstance(self.clock, Paused)

    @property
    def milliseconds_left(self) -> int | None:
        left = self.clock.time_left(site_time.now())
        return None if left is None else round(left.total_seconds() * 1000)

    @property
    def in_lobby(self) -> bool:
        return self.state == State.LOBBY

    @property
    def is_forming(self) -> bool:
        """Until the first round is resolved, the line-up and the settings can change."""
        return self.state in states.LINE_UP_OPEN

    @property
    def takes_newcomers(self) -> bool:
        """Once the site has started a table, its link lets nobody in: no host could object."""
        return self.is_forming if self.has_host else self.is_free_to_leave

    @property
    def was_found(self) -> bool:
        """Whether "Find a table" has opened it."""
        return self.among_strangers and not self.has_host

    @property
    def waits_for_strangers(self) -> bool:
        return self.was_found and self.is_free_to_leave

    @property
    def is_challenge(self) -> bool:
        """True until its first round is resolved, and for the lobby of a revenge too."""
        return self.state == State.CHALLENGE or (self.in_lobby and bool(self.rematch_of_id))

    @property
    def is_free_to_leave(self) -> bool:
        return self.in_lobby or self.is_challenge

    @property
    def has_begun(self) -> bool:
        return self.state not in states.NEVER_BEGUN

    @property
    def is_playing(self) -> bool:
        return self.state in states.IN_PLAY

    @property
    def is_finished(self) -> bool:
        return self.state == State.FINISHED

    @property
    def was_given_up(self) -> bool:
        return self.state in states.GIVEN_UP

    @property
    def has_ended(self) -> bool:
        return self.is_finished or self.was_given_up

    @property
    def has_a_review(self) -> bool:
        """For those who have seen its end. An abandoned one needs a round to look back on."""
        return self.is_finished or (self.was_given_up and self.round_number > 1)

    @property
    def is_slow(self) -> bool:
        return self.pace >= DAY

    @property
    def has_a_live_pace(self) -> bool:
        return 0 < self.pace < DAY

    @property
    def is_played_over_days(self) -> bool:
        """Whether its players have to be told when it is their move."""
        return self.is_slow or self.clock == Waiting()

    @property
    def turns_together(self) -> bool:
        return self.together and not self.is_played_over_days

    @property
    def has_a_bench(self) -> bool:
        """True until an hour after the match, so that an old link cannot join its revenges."""
        is_recent = self.ended_at is None or site_time.now() - self.ended_at < BENCH_STAYS
        return is_recent and not self.is_solo

    @property
    def is_solo(self) -> bool:
        return self.kind != self.Kind.ORDINARY

    @property
    def is_daily(self) -> bool:
        return self.kind == self.Kind.DAILY

    @property
    def is_the_one_attempt(self) -> bool:
        """At a daily table. Nobody is offered to leave it, since they would get no other."""
        return self.is_daily and not self.for_fun

    @property
    def is_practice(self) -> bool:
        """Against doubles, or at a daily table that does not count."""
        return self.is_solo and not self.is_the_one_attempt
