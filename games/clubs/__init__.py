"""A standing group, with one link and a table of results. The table knows nothing of it."""
