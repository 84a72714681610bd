"""Telling people things while they are away: one outbox, and mail and push to carry it."""
