"""A club's television: all of its tables at a glance, and one of them in full."""
