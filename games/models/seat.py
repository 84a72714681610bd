from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import site_time
from games.models.invitation import Invitation
from games.models.match import Match
from games.rules import Ruleset
from games.rules.house_rules import every_ruleset

READY_FOR = timedelta(minutes=10)  # so that nobody comes back to a clock that they had forgotten


class Colour(models.TextChoices):
    WHITE = "white", _("White")
    BLUE = "blue", _("Blue")
    YELLOW = "yellow", _("Yellow")
    PURPLE = "purple", _("Purple")
    RED = "red", _("Red")
    GREEN = "green", _("Green")


class Level(models.TextChoices):
    EASY = "easy", _("Easy")
    NORMAL = "normal", _("Normal")
    HARD = "hard", _("Hard")


class SeatQuerySet(models.QuerySet["Seat"]):
    def results_for(self, viewer: User | None) -> "SeatQuerySet":
        """The seats whose score, rank and rating change this viewer may see.

        A match is public once it is finished, except to a player who is still turning it over.
        """
        # As a list, which is nearly always empty: a subquery would be run for every row.
        unseen = list(Seat.objects.unseen_by(viewer).values_list("match", flat=True))
        return self.filter(rank__isnull=False).exclude(match__in=unseen)

    def own_results(self, viewer: User) -> "SeatQuerySet":
        """The viewer's own seats among `results_for`, which need no query to find the unseen."""
        return self.filter(user=viewer, rank__isnull=False).exclude(todo=Seat.Todo.MOVE)

    def held_by(self, user: User) -> "SeatQuerySet":
        return self.filter(user=user, status__in=Seat.HELD)

    def counted(self) -> "SeatQuerySet":
        """Those whose match counts for their player's wins and records."""
        return self.filter(counted_rank__isnull=False)

    def scored_like(self, ruleset: Ruleset) -> "SeatQuerySet":
        """Those in whose matches an order meant what it does under these rules."""
        alike = [each.name for each in every_ruleset() if each.scores_like(ruleset)]
        return self.filter(match__house_rules__in=alike)

    def unseen_by(self, viewer: User | None) -> "SeatQuerySet":
        """The viewer's seats in finished matches whose last cards they have yet to turn over."""
        if viewer is None:
            return self.none()
        return self.filter(user=viewer, todo=Seat.Todo.MOVE, rank__isnull=False)


class Seat(models.Model):
    """A place at the table. A row without a colour is someone whose seat was taken over."""

    class Status(models.TextChoices):
        SEATED = "seated"
        ABSENT = "absent"  # a stand-in plays until they take the seat back
        LEFT = "left"  # for good, during the match: a bot plays on
        REMOVED = "removed"  # the same, by the host
        REPLACED = "replaced"  # they were absent, and the host gave the seat to a watcher

    HELD = (Status.SEATED, Status.ABSENT)

    class Todo(models.TextChoices):
        """The seat's place in its player's inbox."""

        MOVE = "move"
        ANSWER = "answer"
        WAIT = "wait"
        NOTHING = ""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="seats",
        db_index=False,  # the indexes below start with it
    )
    level = models.CharField(max_length=10, choices=Level, blank=True, help_text="Bots only.")
    colour = models.CharField(max_length=10, choices=Colour, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.SEATED)
    joined_at = models.DateTimeField(default=site_time.now)
    # Not one-to-one: SQLite takes NULL in a unique index for a single row, and so would read
    # every seat on the site to answer `invitation=None`. The constraint below leaves NULL out.
    invitation = models.ForeignKey(
        Invitation,
        models.SET_NULL,
        null=True,
        blank=True,
        db_index=False,
        help_text="While it is open.",
    )
    came_from = models.ForeignKey(
        Match,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="A page of theirs that shows this match's standings is brought along.",
    )
    double_of = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="doubles",
        help_text="Bots only.",
    )

    round_number = models.PositiveSmallIntegerField(default=1, help_text="Where the player is.")
    missed = models.PositiveSmallIntegerField(default=0, help_text="Rounds missed in a row.")
    todo = models.CharField(max_length=10, choices=Todo, blank=True)
    seen_at = models.DateTimeField(null=True, blank=True, help_text="Empty while they are away.")
    ready_at = models.DateTimeField(null=True, blank=True, help_text="They agreed to play live.")
    cut_short_by = models.CharField(
        max_length=10, choices=Colour, blank=True, help_text="Who stopped waiting for them early."
    )

    score = models.SmallIntegerField(null=True, blank=True)
    rank = models.PositiveSmallIntegerField(null=True, blank=True)
    counted_rank = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="For wins and records. Empty if the match does not count."
    )
    remark = models.CharField(max_length=10, blank=True, help_text="Why it does not count so.")
    points = models.JSONField(null=True, blank=True, help_text="The score, round by round.")
    beat = models.CharField(
        max_length=10, choices=Level, blank=True, help_text="If they won, alone among such bots."
    )
    rating_change = models.SmallIntegerField(null=True, blank=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "match"], name="one_seat_a_user"),
            models.UniqueConstraint(
                fields=["match", "colour"], condition=~Q(colour=""), name="one_seat_a_colour"
            ),
            models.UniqueConstraint(
                fields=["invitation"],
                condition=Q(invitation__isnull=False),
                name="one_seat_an_invitation",
            ),
            models.CheckConstraint(
                condition=Q(user=None) ^ Q(level=""), name="either_person_or_bot"
            ),
        ]
        indexes = [
            models.Index(fields=["user", "todo", "rank", "counted_rank"], name="inbox_and_record"),
            models.Index(fields=["seen_at"], condition=Q(seen_at__isnull=False), name="present"),
            models.Index(fields=["user", "beat"], condition=Q(beat__gt=""), name="ladder"),
        ]

    def __str__(self) -> str:
        return self.colour or self.status

    @property
    def is_bot(self) -> bool:
        return self.user_id is None

    @property
    def is_invited(self) -> bool:
        return self.invitation_id is not None

    @property
    def is_absent(self) -> bool:
        return self.status == self.Status.ABSENT

    @property
    def has_left(self) -> bool:
        return self.status in (self.Status.LEFT, self.Status.REMOVED, self.Status.REPLACED)

    @property
    def was_removed(self) -> bool:
        return self.status == self.Status.REMOVED

    @property
    def may_take_revenge(self) -> bool:
        """Whoever left may, but not someone who was removed or whose seat was taken over."""
        return bool(self.colour) and not self.was_removed

    @property
    def result_is_seen(self) -> bool:
        """Whether it is among its player's `own_results`."""
        return self.rank is not None and self.todo != self.Todo.MOVE

    @property
    def is_held(self) -> bool:
        """Whether a person may play from this seat."""
        return bool(self.colour) and not self.is_bot and not self.has_left

    @property
    def is_awaited(self) -> bool:
        """Whether the table waits for this seat's moves."""
        return self.is_held and not self.is_absent

    @property
    def is_away(self) -> bool:
        return self.is_held and not self.is_invited and self.seen_at is None

    @property
    def is_ready(self) -> bool:
        """Whether a live clock may start for them now."""
        return self.ready_at is not None and site_time.now() - self.ready_at <= READY_FOR
