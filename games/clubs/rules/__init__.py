"""A club's rules, as pure functions."""

from games.clubs.rules.mixing import MOST_SEATS, table_count, tables

__all__ = ["MOST_SEATS", "table_count", "tables"]
