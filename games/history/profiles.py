"""What the finished matches say about one member."""

from dataclasses import dataclass
from itertools import groupby

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.history import matches, ratings
from games.models import Hand, Match, PlayedCard, Rating, Seat
from games.records import tables_of
from games.rules import CARDS, TRICKS, Order
from games.rules.habits import card_counts, predictability

# Recent play says more than old, and a page must not slow down as a career grows.
RECENT_MATCHES = 20
SHARED_MATCHES = 100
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
        """Even a shuffler has a commonest card, which means nothing."""
        return self.percent >= 14


@dataclass(frozen=True)
class Record:
    ahead: int
    behind: int
    level: int
    is_capped: bool
    latest: list[matches.Entry]


@dataclass(frozen=True)
class Profile:
    name: str
    face: str
    matches: int
    wins: int
    points_a_round: float | None
    rating: Rating | None
    rounds: int
    habits: Habits | None
    record: Record | None
    unseen: list[Match]


def profile(member: User, viewer: User | None) -> Profile:
    unseen = ratings.unseen_endings(viewer)
    finished = Seat.objects.filter(user=member).results_for(viewer)
    counts = dict(finished.values_list("rank").annotate(count=Count("*")))
    recent = list(finished.select_related("match").order_by("-match_id")[:RECENT_MATCHES])
    stayed = [seat for seat in recent if not seat.has_left]
    points, rounds = (
        sum(seat.score or 0 for seat in stayed),
        sum(seat.match.length for seat in stayed),
    )
    orders = _own_orders(member, [seat.match_id for seat in recent])
    shows_rating = not unseen and (member.on_leaderboard or member == viewer)
    return Profile(
        name=member.name,
        face=member.face,
        matches=sum(counts.values()),
        wins=counts.get(1, 0),
        points_a_round=points / rounds if rounds else None,
        rating=Rating.objects.filter(user=member).first() if shows_rating else None,
        rounds=sum(map(len, orders)),
        habits=habits(orders),
        record=_record(finished, viewer) if viewer and viewer != member else None,
        unseen=unseen,
    )


def _own_orders(member: User, match_ids: list[int]) -> list[list[Order]]:
    """Match by match, the orders that the member chose. A stand-in's are not their habit."""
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


def _record(finished: QuerySet[Seat], viewer: User) -> Record | None:
    shared = finished.filter(match__seats__user=viewer, match__seats__rank__isnull=False)
    rows = list(
        shared.order_by("-match_id").values_list("match_id", "match__seats__rank", "rank")[
            :SHARED_MATCHES
        ]
    )
    if not rows:
        return None
    leads = [(theirs or 0) - (yours or 0) for _match, yours, theirs in rows]
    latest = Match.objects.filter(pk__in=[row[0] for row in rows[:5]]).order_by("-pk")
    return Record(
        ahead=sum(lead > 0 for lead in leads),
        behind=sum(lead < 0 for lead in leads),
        level=leads.count(0),
        is_capped=len(rows) == SHARED_MATCHES,
        latest=matches.entries(tables_of(latest), viewer),
    )
