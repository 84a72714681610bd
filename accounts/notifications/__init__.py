"""Telling people things while they are away: one outbox, and the carrier that empties it."""
