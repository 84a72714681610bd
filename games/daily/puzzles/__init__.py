"""A day's rivals and the best answer to them, as pure functions."""
