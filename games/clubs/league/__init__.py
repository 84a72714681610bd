"""A league: the site deals its matchdays, and keeps its table."""
