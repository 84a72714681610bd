"""The front door, which draws on matches, history, clubs and the daily table."""
