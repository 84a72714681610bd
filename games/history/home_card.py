from dataclasses import dataclass

from games.history import matches, rows
from games.home_cards import HomeCard, Visitor

SHOWN = 2


@dataclass(frozen=True)
class HistoryCard(HomeCard):
    template = "history/home_card.html"
    lately: list[rows.Row]


def card(visitor: Visitor) -> HistoryCard | None:
    user, visible = visitor.user, visitor.results
    if user is None:
        return None
    tables = matches.tables(user, matches.Filter(state="finished"), None, SHOWN)
    lately = rows.rows(tables, user, visible)
    return HistoryCard(lately) if lately else None
