"""What someone's own orders in finished matches give away."""

from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Hand, PlayedCard
from games.models.seat import SeatQuerySet
from games.rules import CARDS, TRICKS, USUAL, Order, Ruleset
from games.rules.habits import card_counts, predictability

# Only recent matches count: habits change, and the page must not get slower with each match.
RECENT_MATCHES = 20
ENOUGH_ROUNDS = 10


@dataclass(frozen=True)
class Habits:
    rounds: int
    heat: list[tuple[int, list[tuple[int, int]]]]  # for each card: percent and shade, one a slot
    percent: int
    verdict: str
    favourite: tuple[int, int, int]  # percent, card, slot

    @property
    def has_favourite(self) -> bool:
        """Whether they are predictable enough for their commonest card to be more than chance."""
        return self.percent >= 14


def own_orders(member: User, visible: SeatQuerySet, ruleset: Ruleset = USUAL) -> list[list[Order]]:
    """The orders that the member chose, by match, oldest first. A stand-in's are left out.

    So are matches that were scored otherwise: nobody sorts alike with thorns and without.
    """
    recent = visible.scored_like(ruleset).filter(user=member).order_by("-match_id")[:RECENT_MATCHES]
    match_ids = list(recent.values_list("match", flat=True))
    hands = Hand.objects.filter(round__match_id__in=match_ids).order_by(
        "round__match_id", "round__number"
    )
    # Filtered here and not in SQL, which would start from all the hands that they ever played.
    rows = hands.values_list("round__match_id", "pk", "player_id")
    match_of = {hand: match for match, hand, player in rows if player == member.pk}
    cards = PlayedCard.objects.filter(hand_id__in=match_of, trick__lte=TRICKS).order_by("trick")
    orders: dict[int, list[int]] = {hand: [] for hand in match_of}
    for hand, value in cards.values_list("hand_id", "value"):
        orders[hand].append(value)
    return [
        [tuple(orders[hand]) for hand in own] for _match, own in groupby(match_of, match_of.get)
    ]


def habits(matches: list[list[Order]]) -> Habits | None:
    orders = [order for match in matches for order in match]
    if len(orders) < ENOUGH_ROUNDS:
        return None
    counts = card_counts(orders)
    shares = {card: [round(100 * slot[card] / len(orders)) for slot in counts] for card in CARDS}
    percent = round(100 * predictability(matches))
    return Habits(
        rounds=len(orders),
        heat=[(card, [(share, _shade(share)) for share in shares[card]]) for card in CARDS[::-1]],
        percent=percent,
        verdict=_verdict(percent),
        favourite=max((shares[card][slot - 1], card, slot) for card in CARDS for slot in CARDS),
    )


def _shade(percent: int) -> int:
    return sum(percent >= step for step in (1, 15, 30, 50))


def _verdict(percent: int) -> str:
    verdicts = (
        (60, _("An open book")),
        (35, _("Predictable")),
        (20, _("Has habits")),
        (14, _("Hard to read")),
        (0, _("As good as random")),
    )
    return next(verdict for least, verdict in verdicts if percent >= least)
