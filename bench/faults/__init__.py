"""Matches played while the site is crashed under them, and an audit of what it kept."""
