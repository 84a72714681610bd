"""A club as one viewer may see it."""

from games.clubs.projections.personal import Summary, exported, fellow_members, summaries

__all__ = ["Summary", "exported", "fellow_members", "summaries"]
