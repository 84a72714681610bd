"""A club's rules, as pure functions."""

from games.clubs.rules.mixing import table_count, tables

__all__ = ["table_count", "tables"]
