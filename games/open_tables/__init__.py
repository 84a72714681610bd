"""Open tables: where someone who comes alone finds people to play with."""
