"""The scripts in games/static/games/js."""
