"""Names each match's state and clock, and records who plays in those that are running."""

from collections import defaultdict
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Count, F, Q

from games.rules import PLAY_BY_VERSION

HELD = ["seated", "absent"]
ENDINGS = {"left": "left", "removed": "removed", "replaced": "removed"}


def carry_over(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    deal_to_lobbies_that_were_dealt(rows)
    name_states(rows("Match"))
    name_clocks(rows("Match"))
    keep_results(rows("Seat"))
    for match in rows("Match").filter(state="playing", kind="ordinary"):
        record_participations(rows, match)
    seal_hands(rows("Hand"))


def deal_to_lobbies_that_were_dealt(rows: Any) -> None:
    """Release 1.0.0 sent a revenge back to the lobby for want of players. Locked hands stay."""
    for first in rows("Round").filter(match__state="lobby"):
        seats = rows("Seat").filter(match=first.match_id).exclude(colour="")
        for seat in seats.exclude(hands__round=first):
            rows("Hand").create(round_id=first.pk, seat_id=seat.pk)
        seats.filter(user__isnull=False, invitation=None).update(todo="move")
        match = rows("Match").filter(pk=first.match_id)
        match.update(state="playing", is_challenge=True, clock_waits=True)


def name_states(matches: Any) -> None:
    first_sort = matches.filter(
        state="playing", kind="ordinary", rounds__number=1, rounds__tricks=0
    )
    first_sort.filter(is_challenge=True).update(state="challenge")
    first_sort.update(state="forming")


def name_clocks(matches: Any) -> None:
    matches.filter(clock_waits=True).update(clock_state="waiting", deadline=None)
    timed = matches.filter(deadline__isnull=False)
    for match in timed.filter(paused_at__isnull=False):
        left = max(match.deadline, match.paused_at) - match.paused_at
        matches.filter(pk=match.pk).update(clock_state="paused", paused_with=left, deadline=None)
    timed.update(clock_state="running")
    people = Count("seats", filter=Q(seats__user__isnull=False, seats__status__in=HELD))
    untimed = matches.filter(clock_state="none", pace__gt=0, state__in=["forming", "playing"])
    deserted = untimed.annotate(people=people).filter(people__gt=1).values_list("pk", flat=True)
    matches.filter(pk__in=list(deserted)).update(clock_state="stopped")


def keep_results(seats: Any) -> None:
    finished = seats.filter(rank__isnull=False)
    finished.update(counted_rank=F("rank"))
    for status, remark in ENDINGS.items():
        finished.filter(status=status).update(remark=remark)


def record_participations(rows: Any, match: Any) -> None:
    """From who sorted which hand. Who removed whom, and who signed up when, was not stored."""
    people = list(rows("Seat").filter(match=match).exclude(user=None).select_related("user"))
    seats = list(rows("Seat").filter(match=match).exclude(colour="").order_by("pk"))
    hands = rows("Hand").filter(round__match=match, round__tricks__gt=0, cards__trick=1)
    sorted_by = list(hands.values_list("seat", "round__number", "player", "cards__by_stand_in"))
    resolved = max(number for _seat, number, *_ in sorted_by)
    users = {row.user_id for row in people}
    for row in people:
        own = [(seat, number) for seat, number, player, _ in sorted_by if player == row.user_id]
        last_round = max((number for _seat, number in own), default=0)
        if not (row.colour or own):
            continue  # they lost their seat without ever having sorted
        seat_id = row.pk if row.colour else own[0][0]
        # Hands of someone who has no row here are those of a guest who got their seat back.
        before_them = [
            number
            for seat, number, player, by_stand_in in sorted_by
            if seat == seat_id
            and number <= (last_round or resolved)
            and (player in users - {row.user_id} or not (player or by_stand_in))
        ]
        came = min((number for _seat, number in own), default=resolved + 1)
        if before_them:
            rows("Seat").filter(pk=row.pk).update(remark="late")
        ending = ENDINGS.get(row.status, "")
        rows("Participation").create(
            match_id=match.pk,
            seat_id=seat_id,
            user_id=row.user_id,
            as_member=row.user.kind == "member",
            first_round=came if before_them else 1,
            last_round=last_round if ending else None,
            ending=ending,
            when_removed=totals(rows, match, seats, last_round) if ending == "removed" else None,
        )


def totals(rows: Any, match: Any, seats: list[Any], rounds: int) -> list[int]:
    played = rows("PlayedCard").filter(hand__round__match=match, hand__round__number__lte=rounds)
    cards: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    in_order = played.filter(trick__lte=F("hand__round__tricks")).order_by("trick")
    for number, seat, value in in_order.values_list("hand__round__number", "hand__seat", "value"):
        cards[number][seat].append(value)
    play = PLAY_BY_VERSION[match.rules_version]
    results = [
        play(list(zip(*(hands[seat.pk] for seat in seats), strict=True)))
        for hands in cards.values()
    ]
    return [sum(result.points[index] for result in results) for index in range(len(seats))]


def seal_hands(hands: Any) -> None:
    """Those that someone locked, and then lost their seat."""
    locked = hands.filter(round__tricks=0, round__match__ended_at=None, player__isnull=False)
    locked.exclude(player=F("seat__user")).update(inherited=10)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_fair_play")]

    operations = [migrations.RunPython(carry_over)]
