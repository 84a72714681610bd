from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models.match import Match
from games.models.seat import Seat
from games.rules import MOST_TRICKS, TRICKS


class Round(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    tricks = models.PositiveSmallIntegerField(
        default=0, help_text="Tricks resolved: none while sorting, then 10, and one a showdown."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Hand(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="hands", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="hands")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="hands",
        help_text="Who chose the order. Empty for a bot or a stand-in.",
    )
    draft = models.JSONField(
        null=True, blank=True, help_text="The cards played, then those chosen."
    )
    draft_time = models.PositiveBigIntegerField(default=0, help_text="Milliseconds, by our clock.")
    revealed = models.PositiveSmallIntegerField(default=0, help_text="Tricks turned over.")
    inherited = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="How many cards were locked when the seat changed hands."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "seat"], name="one_hand_a_seat"),
            models.CheckConstraint(condition=Q(revealed__lte=MOST_TRICKS), name="a_real_cursor"),
        ]

    def __str__(self) -> str:
        return f"Hand {self.pk}"


class PlayedCard(models.Model):
    """A hand is locked once it has these. Showdowns are tricks 11 to 13."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="cards", db_index=False)
    trick = models.PositiveSmallIntegerField()
    value = models.PositiveSmallIntegerField()
    by_stand_in = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["hand", "trick"], name="one_card_a_trick"),
            models.UniqueConstraint(
                fields=["hand", "value"], condition=Q(trick__lte=TRICKS), name="each_value_once"
            ),
            models.CheckConstraint(
                condition=Q(value__range=(1, 10), trick__range=(1, MOST_TRICKS)),
                name="a_real_card_in_a_real_trick",
            ),
        ]

    def __str__(self) -> str:
        # Never the value: this ends up in logs and error pages.
        return f"Card for trick {self.trick}"
