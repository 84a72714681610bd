"""What a crowd costs the server, and the people at another table."""
