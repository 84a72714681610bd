"""Running the site: the server and its workers, start-up checks, health, logs and backups."""
