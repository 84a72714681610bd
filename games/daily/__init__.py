"""The daily table: the same three rivals for everyone, each with a habit to find."""
