from random import Random
from typing import Any

from django.core.management import BaseCommand
from django.db import transaction

from bench.reference_players import anchor, habit, halver, saver, shuffler
from bench.review import played
from games.models import PlayedCard, Round
from games.rules import score_round

PLAYERS = (saver, saver, habit, anchor, halver, shuffler)


class Command(BaseCommand):
    help = "Give a seeded career cards that tie and differ as people's do, though with no showdown."

    @transaction.atomic
    def handle(self, **options: Any) -> None:
        rng = Random("cards")
        PlayedCard.objects.all().delete()
        for round_ in Round.objects.prefetch_related("hands"):
            while score_round(orders := played(PLAYERS, rng, rounds=1)[0]).needs_showdown:
                pass
            PlayedCard.objects.bulk_create(
                PlayedCard(hand=hand, trick=trick, value=value)
                for hand, order in zip(round_.hands.all(), orders, strict=True)
                for trick, value in enumerate(order, start=1)
            )
