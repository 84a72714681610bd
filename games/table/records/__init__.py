"""A match as it is stored, secrets and all. What a viewer may see of it is up to `projections`."""

from games.table.records.rounds import HandRecord, RoundRecord
from games.table.records.table import Table, read_rounds, tables_of

__all__ = ["HandRecord", "RoundRecord", "Table", "read_rounds", "tables_of"]
