"""History as data to take away. The format is in docs/exports.md."""

import re
from collections.abc import Iterator
from typing import Any

from accounts.models import User
from games.history import matches
from games.rules import CARDS, MAX_SHOWDOWNS, TRICKS
from games.table.projections.player_view import PlayerView
from games.table.projections.players import distinct_names
from games.table.records import RoundRecord, Table, read_rounds

BATCH = 50
COLUMNS = [
    *("match", "date", "state", "round", "player", "kind", "colour", "is_you"),
    *(f"slot_{slot}" for slot in CARDS),
    *(f"showdown_{attempt + 1}" for attempt in range(MAX_SHOWDOWNS)),
    *("points", "stand_in", "match_score", "match_rank", "house_rules"),
]


def batches(user: User, chosen: matches.Filter) -> Iterator[list[dict[str, Any]]]:
    """The user's matches in small batches, so that a long history is never all in memory."""
    before = None
    while tables := matches.tables(user, chosen, before, BATCH):
        read_rounds(tables)
        yield [_match(table, user) for table in tables]
        before = tables[-1].match.pk


def _match(table: Table, user: User) -> dict[str, Any]:
    view, own = PlayerView.of(table, user), table.row_of(user)
    is_finished = own is not None and own.result_is_seen
    is_finished |= table.match.is_solo and view.has_seen_the_end
    names = distinct_names(table.seats)
    records = table.rounds_up_to(view.rounds_finished)
    state = "finished" if is_finished else "abandoned" if table.match.was_given_up else "running"
    return {
        "code": table.match.code,
        "date": table.match.created_at.isoformat(timespec="seconds"),
        "state": state,
        "length": table.match.length,
        "kind": table.match.kind,
        "series": table.match.series_id,
        "just_for_fun": table.match.for_fun,
        "house_rules": table.match.ruleset.house_rules,
        "players": [
            {
                "name": names[seat.pk],
                "kind": seat.user.kind if seat.user else "bot",
                "colour": seat.colour,
                "is_you": seat.user_id == user.pk,
                "score": seat.score if state == "finished" else None,
                "rank": seat.rank if state == "finished" else None,
                "counted_rank": seat.counted_rank if state == "finished" else None,
            }
            for seat in table.seats
        ],
        "rounds": [_round(record, user) for record in records],
    }


def _round(record: RoundRecord, user: User) -> dict[str, Any]:
    hands, result = [record.hands[seat.pk] for seat in record.seats], record.result
    return {
        "number": record.number,
        "orders": [hand.cards[:TRICKS] for hand in hands],
        "showdowns": [trick.cards for trick in result.tricks[TRICKS:]],
        "points": result.points,
        "pot": result.pot,
        "stand_ins": [hand.by_stand_in for hand in hands],
        "sorted_by_you": [hand.player_id == user.pk for hand in hands],
    }


def spreadsheet_rows(match: dict[str, Any]) -> Iterator[list[object]]:
    """One row a player a round, under COLUMNS."""
    # Without the T and the zone, spreadsheets read the time as a time. It is UTC.
    date = match["date"][:19].replace("T", " ")
    for played in match["rounds"]:
        for seat, player in enumerate(match["players"]):
            picks = [picks[seat] for picks in played["showdowns"]]
            yield [
                *(match["code"], date, match["state"], played["number"]),
                *(
                    _as_text(player["name"]),
                    player["kind"],
                    player["colour"],
                    int(player["is_you"]),
                ),
                *played["orders"][seat],
                *(picks + [None] * MAX_SHOWDOWNS)[:MAX_SHOWDOWNS],
                *(played["points"][seat], int(played["stand_ins"][seat])),
                *(player["score"], player["rank"], " ".join(match["house_rules"])),
            ]


def _as_text(name: str) -> str:
    """The text with an apostrophe wherever a spreadsheet could take it for a formula.

    That includes the middle of a name, since a spreadsheet may split at another delimiter.
    """
    return re.sub(r"""(^|[,;])(?=[\s"]*[=+\-@])""", r"\1'", name)
