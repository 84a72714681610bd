"""A subject's figures: read if they are stored, and else worked out."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict

from django.db import OperationalError

from games.models import Seat
from games.review.figures import RoundFigures, analyse
from games.review.models import Analysis
from games.review.subject import Subject


def figures_of(subject: Subject) -> list[RoundFigures]:
    if (known := stored([subject.row]).get(subject.row.pk)) is not None:
        return known
    rounds = analyse(
        subject.hands, subject.seat, subject.rounds, subject.studied, subject.match.ruleset
    )
    # Viewers of an abandoned match may have turned over different rounds.
    return keep(subject.row, rounds) if subject.match.is_finished else rounds


def stored(seats: Iterable[Seat]) -> dict[int, list[RoundFigures]]:
    """By the seats' ids."""
    rows = Analysis.objects.filter(seat__in=seats).values_list("seat", "rounds")
    return {seat: [RoundFigures(**each) for each in rounds] for seat, rounds in rows}


def keep(seat: Seat, rounds: list[RoundFigures]) -> list[RoundFigures]:
    row = Analysis(seat=seat, rounds=[asdict(each) for each in rounds])
    with suppress(OperationalError):  # with a full disk, they are worked out again next time
        Analysis.objects.bulk_create([row], ignore_conflicts=True)
    return rounds
