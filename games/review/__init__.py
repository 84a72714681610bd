"""What a player can learn from a match that is over."""
