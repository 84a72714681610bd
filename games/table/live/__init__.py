"""Sockets: what they say, who is on them, and the news that goes out."""
