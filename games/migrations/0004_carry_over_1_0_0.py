"""On its own, since PostgreSQL alters no table in the transaction that has changed its rows."""

from collections import defaultdict
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

from games.rules import PLAY_BY_VERSION

BATCH = 100


def carry_over(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    take_all_else_out_of_seats(rows)
    gather_series(rows)
    note_points(rows)


def take_all_else_out_of_seats(rows: Any) -> None:
    """A seat was also an invitation, a ban and a request."""
    seats, now = rows("games.Seat"), timezone.now()
    for seat in seats.filter(status__in=["invited", "declined", "barred"]).select_related("match"):
        match = rows("games.Match").filter(pk=seat.match_id)
        if seat.status == "barred":
            rows("games.Ban").create(match_id=seat.match_id, user_id=seat.user_id)
            seat.delete()
            continue
        hosts = seats.filter(match=seat.match_id, status="seated", invitation=None).exclude(
            user=None
        )
        is_open = seat.status == "invited" and seat.match.ended_at is None
        invitation = rows("games.Invitation").create(
            match_id=seat.match_id,
            by_id=hosts.order_by("joined_at").values_list("user", flat=True).first(),
            to_id=seat.user_id,
            created_at=seat.joined_at,
            answer="" if is_open else "declined" if seat.status == "declined" else "withdrawn",
        )
        if not is_open:
            seat.delete()
            continue
        seats.filter(pk=seat.pk).update(status="seated", invitation=invitation)
        match.filter(state="playing").update(clock_waits=True, deadline=None, paused_at=None)
        topic = f"{seat.match.code}:invitation"
        letter = rows("accounts.Letter").filter(user=seat.user_id, topic=topic)
        letter.update(topic=f"{topic}:{invitation.pk}", names=invitation.by_id)
    for seat in seats.exclude(asked_by=None).filter(match__state="playing"):
        rows("games.SeatRequest").create(
            match_id=seat.match_id, user_id=seat.asked_by_id, seat=seat
        )
        rows("games.Match").filter(pk=seat.match_id).update(asked_at=now, due_at=now)


def gather_series(rows: Any) -> None:
    matches = rows("games.Match")
    for pk, before in (
        matches.exclude(rematch_of=None).order_by("pk").values_list("pk", "rematch_of")
    ):
        old = matches.get(pk=before)
        if old.series_id is None:
            old.series = rows("games.Series").create()
            old.save(update_fields=["series"])
        number = old.series_number + 1
        matches.filter(pk=pk).update(series=old.series_id, series_number=number, is_challenge=True)
        rows("games.Series").filter(pk=old.series_id).update(length=number)


def note_points(rows: Any) -> None:
    finished = list(rows("games.Match").filter(state="finished").values_list("pk", "rules_version"))
    for start in range(0, len(finished), BATCH):
        versions = dict(finished[start : start + BATCH])
        cards: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        played = rows("games.PlayedCard").filter(hand__round__match__in=versions)
        in_order = played.order_by("hand__round__number", "trick")
        for seat, number, value in in_order.values_list(
            "hand__seat", "hand__round__number", "value"
        ):
            cards[seat][number].append(value)
        tables = defaultdict(list)
        seats = list(
            rows("games.Seat").filter(match__in=versions).exclude(colour="").order_by("pk")
        )
        for seat in seats:
            tables[seat.match_id].append(seat)
        for match, table in tables.items():
            by_round = [
                PLAY_BY_VERSION[versions[match]](list(zip(*hands, strict=False))).points
                for hands in zip(*(cards[seat.pk].values() for seat in table), strict=True)
            ]
            for seat, *points in zip(table, *by_round, strict=True):
                levels = {other.level for other in table if other is not seat}
                has_won_alone = seat.user_id and seat.rank == len(levels) == 1
                seat.points, seat.beat = points, levels.pop() if has_won_alone else ""
        rows("games.Seat").bulk_update(seats, ["points", "beat"])


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_carry_over_1_0_0"),
        ("games", "0003_series_invitations_and_talk"),
    ]

    operations = [migrations.RunPython(carry_over)]
