"""Every change to a club."""
