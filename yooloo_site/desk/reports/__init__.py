"""The owner reads reports, and decides. The work is done in `games.reports`."""
