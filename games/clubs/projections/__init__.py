"""A club as one viewer may see it."""

from games.clubs.projections.personal import Summary, fellow_members, summaries

__all__ = ["Summary", "fellow_members", "summaries"]
