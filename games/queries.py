"""The few statements that every move makes. Trips to the database are most of what it costs."""

import json
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from games.models import Hand, Match, Round, Seat
from yooloo_site.prepared import prepared

# Naming a player and writing to them takes none of these.
UNUSED = ("password", "last_login", "date_joined", "hints_seen", "username_key")

ROUND = ("id", "match_id", "number", "tricks")
HAND = ("id", "round_id", "seat_id", "player_id", "draft", "draft_time", "revealed")
CARD = ("trick", "value", "by_stand_in")


@prepared
def locked_match(code: str) -> QuerySet[Match]:
    # SQLite has no row locks: its transactions take turns.
    return Match.objects.filter(code=code).select_for_update(no_key=True)


@prepared
def seats(*match_ids: int) -> QuerySet[Seat]:
    return _with_users(Seat.objects.filter(match__pk__in=match_ids))


@prepared
def seats_with_match(code: str) -> QuerySet[Seat]:
    return _with_users(Seat.objects.filter(match__code=code).select_related("match"))


def _with_users(found: QuerySet[Seat]) -> QuerySet[Seat]:
    unused = (f"user__{name}" for name in UNUSED)
    return found.select_related("user").defer(*unused).order_by("pk")


@prepared
def cards(first: int, last: int, *match_ids: int) -> QuerySet[Round, tuple[Any, ...]]:
    """Rows of ROUND, HAND and CARD, in order of play. What is not there yet is None."""
    rounds = Round.objects.filter(match__pk__in=match_ids, number__gte=first, number__lte=last)
    columns = [*ROUND, *(f"hands__{n}" for n in HAND), *(f"hands__cards__{n}" for n in CARD)]
    return rounds.values_list(*columns).order_by("pk", "hands__id", "hands__cards__trick")


def store_revealed(hand: Hand) -> None:
    """It only ever grows, so taps need no lock and may arrive in any order."""
    _update(hand, "revealed = %s", "revealed < %s", [hand.revealed, hand.revealed])


def store_draft(hand: Hand) -> None:
    """The newest stays, so drafts need no lock either."""
    values = [json.dumps(hand.draft), hand.draft_time, hand.draft_time]
    _update(hand, "draft = %s, draft_time = %s", "draft_time <= %s", values)


def _update(hand: Hand, changes: str, condition: str, values: list[Any]) -> None:
    with connection.cursor() as cursor:
        sql = f"UPDATE games_hand SET {changes} WHERE {condition} AND id = %s"
        cursor.execute(sql, [*values, hand.pk])
