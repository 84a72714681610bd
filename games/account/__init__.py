"""The parts of an account that reach into matches, clubs and the daily table."""
