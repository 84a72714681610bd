"""What needs the owner: the checks, the watch that keeps them, and telling the owner."""
