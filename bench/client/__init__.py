"""Players without a screen. They send what the page's scripts send: today's, or 1.0.0's."""
