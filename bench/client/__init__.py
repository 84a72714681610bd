"""Players without a screen. They send what the scripts in games/static/games/js send."""
